"""The explanations of a first practice round. Each is given once, when it first matters."""

from collections.abc import Iterator, Sequence

from flask_babel import gettext as _

from companion.messages.games.eternity_cards import suit_name
from companion.referee.eternity.practice import YOU, Stop
from companion.web.games.eternity import words

_MOST_AT_ONCE = 2

_Tip = tuple[str, str]
"""A subject, and what is said about it."""


def new_tips(stops: Sequence[Stop], names: Sequence[str]) -> list[str]:
    """Return the explanations for the last of these stops, without those given at earlier ones."""
    given: set[str] = set()
    due: list[_Tip] = []
    for stop in stops:
        fitting = _after_a_trick(stop, names) if stop.trick_is_over else _on_your_turn(stop)
        due = [tip for tip in fitting if tip[0] not in given]
        # A finished trick already says who won it and why, so it has room for less.
        due = due[: _MOST_AT_ONCE - stop.trick_is_over]
        given.update(subject for subject, _text in due)
    return [text for _subject, text in due]


def _on_your_turn(stop: Stop) -> Iterator[_Tip]:
    table, view = stop.table, stop.round.view()
    tricks, trees = view.tallies[YOU]
    yield (
        "aim",
        _(
            "You win tricks and collect trees. Try to end with exactly as many of each. "
            "That is called harmony, and it earns a bonus."
        ),
    )
    if not view.trick:
        yield (
            "lead",
            _("You lead, so you may play any card. With the others’ cards, it makes a trick."),
        )
    elif (owed := table.trick.owed(view.hand)) == table.trick.led:
        yield (
            "follow",
            _(
                "%(led)s was led, so you must play %(led)s too. Those cards are lit.",
                led=suit_name(owed),
            ),
        )
    elif owed:
        yield (
            "must trump",
            _("You have no card of the suit that was led, so you must play a trump if you play."),
        )
    else:
        yield (
            "any card",
            _("You have neither the suit that was led nor a trump, so you may play any card."),
        )
    if not table.why_not_pledge():
        yield (
            "pledge",
            _(
                "Instead of playing, you may pledge a card of any suit. "
                "You take the trees that it shows, but it cannot win the trick."
            ),
        )
    if table.tricks.deal.plays_twice and view.trick:
        yield "twice", _("With two players, each of you lays two cards in every trick.")
    if trees > tricks:
        yield (
            "too many",
            _(
                "You have more trees than tricks. If the round ends like that, you score 0, "
                "so try to win a trick."
            ),
        )
    if trees < tricks:
        yield (
            "too few",
            _(
                "You have more tricks than trees. To catch up, pledge a card that shows trees "
                "when you get the chance."
            ),
        )


def _after_a_trick(stop: Stop, names: Sequence[str]) -> Iterator[_Tip]:
    pledges = [play for play in stop.laid.plays if play.pledge]
    yield (
        "trump",
        _(
            "Trump is the suit that beats the other two. It is the one with the most cards on the "
            "trump board above, or the one further left in a tie."
        ),
    )
    for play in pledges[:1]:
        if play.seat != YOU:
            yield (
                "their pledge",
                _(
                    "%(name)s pledged, which means laying a card aside to take the trees that it "
                    "shows. That gave them %(trees)s.",
                    name=names[play.seat],
                    trees=words.trees(play.card.trees),
                ),
            )
        yield "board", _("Each pledged card goes on the trump board, so a pledge can change trump.")
    if not stop.round.over:
        yield "winner leads", _("Whoever wins a trick leads the next one.")

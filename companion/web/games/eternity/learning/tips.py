"""The explanations of a first practice round. Each is given once, when it first matters."""

from collections.abc import Iterator, Sequence

from flask_babel import gettext as _

from companion.games.eternity.following import TrickCards
from companion.messages.games.eternity_cards import suit_name
from companion.referee.eternity.practice import YOU, Stop
from companion.referee.eternity.view import View
from companion.web.games.eternity import words
from companion.web.games.eternity.learning import play_words

_MOST_AT_ONCE = 2

_Tip = tuple[str, str]
"""A subject, and what is said about it."""


def new_tips(stops: Sequence[Stop], names: Sequence[str]) -> list[str]:
    """Return the explanations for the last of these stops, without those given at earlier ones."""
    given: set[str] = set()
    due: list[_Tip] = []
    for stop in stops:
        fitting = _after_a_trick(stop, names) if stop.trick_is_over else _on_your_turn(stop)
        # The result of a trick, and a change of trump, each take the room of one explanation.
        room = _MOST_AT_ONCE - stop.trick_is_over - bool(play_words.trump_change(stop))
        due = [tip for tip in fitting if tip[0] not in given][:room]
        given.update(subject for subject, _text in due)
    return [text for _subject, text in due]


def _on_your_turn(stop: Stop) -> Iterator[_Tip]:
    view = stop.round.view()
    yield "aim", play_words.scoring(view.bonus)
    if stop.table.tricks.deal.plays_twice:
        yield "twice", _("Each of you lays two cards in a trick.")
    yield _what_to_play(view, stop.laid)
    pledging = _(
        "Unless you lead, you may pledge any card instead of playing. "
        "You take the trees at its foot, but it cannot win the trick."
    )
    yield "pledge", pledging
    tricks, trees = view.tallies[YOU]
    if trees > tricks:
        yield "too many", _("You have more trees than tricks, so try to win a trick.")
    if trees < tricks and not stop.table.why_not_pledge():
        yield "too few", _("You have more tricks than trees. A pledge can help you to catch up.")


def _what_to_play(view: View, trick: TrickCards) -> _Tip:
    if not trick.plays:
        return "lead", _("You lead, so you may play any card.")
    if (owed := trick.owed(view.hand)) == trick.led:
        led = suit_name(trick.led)
        return "follow", _(
            "%(led)s was led, so you must play %(led)s too. Those cards are lit.", led=led
        )
    if owed:
        return "must trump", _(
            "You have no card of the suit that was led, so you must play a trump if you play."
        )
    return "any card", _(
        "You have neither the suit that was led nor a trump, so you may play any card."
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

"""The scores, limits and sentences that a phone looks up before the server has answered.

Sending them as data saves the scripts from restating the rules that produce them.
"""

from functools import lru_cache

from flask_babel import gettext as _
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.faults import MOST_TREES
from companion.games.eternity.options import Options
from companion.games.eternity.pad import MOST_ROUNDS, Pad
from companion.games.eternity.tally import Tally
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.messages.refusals import explain
from companion.web.games.eternity import score_words, words

# The phone fills in these placeholders.
_NAME, _ROUND = "{name}", "{round}"


def look_up(pad: Pad) -> Markup:
    """Return the scores, limits and messages that a phone needs to score a round by itself.

    They are JSON that is safe inside HTML.
    """
    return _look_up(pad.deal, pad.options, language())


@lru_cache
def _look_up(deal: Deal, options: Options, _language: str) -> Markup:
    """Build the JSON of scores, limits and messages with which a phone scores a round by itself.

    `_language` is only part of the cache key. `scoring` has an item for each round, and its last
    item also serves all later rounds. An item's `tallies[tricks][trees]` is an index into `scores`,
    which holds pairs of points and a reason.
    """
    scores: dict[tuple[int, str], int] = {}

    def score_index(tally: Tally, bonus: int) -> int:
        score = tally.score(bonus), score_words.reason_for(tally)
        return scores.setdefault(score, len(scores))

    tricks, trees = range(deal.tricks + 1), range(deal.most_trees_each + 1)
    scoring = [
        {
            "bonus": bonus,
            "aim": words.aim(options, number),
            "tallies": [
                [score_index(Tally(won, taken), bonus) for taken in trees] for won in tricks
            ],
        }
        for number, bonus in enumerate(options.bonuses, 1)
    ]
    tables = {
        "scoring": scoring,
        "scores": list(scores),
        "most_rounds": MOST_ROUNDS,
        "target": options.target,
        "tiles": options.tiles,
        "tricks": deal.tricks,
        "most": {"tricks": tricks[-1], "trees": trees[-1]},
        "tree_limits": {
            "pledges_for": [Tally(0, taken).fewest_pledges for taken in trees],
            "only_in_lost_tricks": not deal.plays_twice,
            "pledges": deal.most_pledges,
            "trees": MOST_TREES,
        },
        "starting_cards": STARTING_CARDS,
        "words": _sheet_words() | _button_words() | _prompts(deal) | _objections(deal),
    }
    return htmlsafe_json_dumps(tables, separators=(",", ":"), ensure_ascii=False)


def _sheet_words() -> dict[str, Value]:
    return {
        "round": _("Round"),
        "total": _("Total"),
        "tricks": _("tricks"),
        "trees": _("trees"),
        "provisional": _("provisional"),
        "unsaved": _("not saved"),
        "blank": _("blank"),
        "earlier": _("‹ Earlier"),
        "leader": _("In the lead"),
        "label": _("Round %(round)s", round=_ROUND),
        "wins": _("%(name)s wins", name=_NAME),
        "share": _("%(names)s share the win", names=_NAME),
    }


def _button_words() -> dict[str, Value]:
    return {
        "save": _("Save round %(round)s", round=_ROUND),
        "discard": _("Discard my numbers"),
        "close": _("Close"),
        "erase": _("Erase round %(round)s", round=_ROUND),
        "erase_for": _("Erase round %(round)s for %(names)s", round=_ROUND, names=_NAME),
        "undo_change": _("Undo my change to round %(round)s", round=_ROUND),
        "undo": _("Undo"),
        "redo": _("Redo"),
    }


def _prompts(deal: Deal) -> dict[str, Value]:
    """Return the prompts and status lines that the phone shows while a round is entered."""
    return {
        "whose": words.whose(_NAME),
        "count": words.trick_sum("{counted}", deal.tricks),
        "trick_counts": [words.tricks(count) for count in range(deal.tricks + 1)],
        "tree_counts": [words.trees(count) for count in range(deal.most_trees_each + 1)],
        "you": score_words.about_you(),
        "another": score_words.about_another(),
        "labelled": _("%(what)s: %(value)s", what="{what}", value="{value}"),
        "waiting": _("Saved. Waiting for %(names)s.", names=_NAME),
        "waiting_unsent": _("Saved on this phone. Waiting for %(names)s.", names=_NAME),
        "missing_seats": _("Waiting for %(names)s.", names=_NAME),
        "ready": _("Ready to save"),
        "tap_a_box": _("Tap a box to change it"),
        "all_trees": _("Count every tree you took, planted or not."),
        "erased": _("Save to leave %(name)s’s boxes blank.", name=_NAME),
        "void": _("This round does not count: the game ended before it."),
        "on_paper": _("Only the points of this round were written down."),
        "overtaken": _("Somebody else saved %(tally)s.", tally="{name} {tricks}/{trees}"),
        "stray": _(
            "You have not saved round %(round)s. Tap its column to finish it.", round=_ROUND
        ),
        "tap_a_score": _("Tap any score to have it explained."),
    }


def _objections(deal: Deal) -> dict[str, Value]:
    """Return the sentences with which the phone itself refuses a round's numbers."""

    def sentence(code: str, *blanks: str, **details: int) -> str:
        """Return a refusal's sentence, with placeholders for the name and for each of `blanks`."""
        return explain(Refusal(code, seat=0, **{b: f"{{{b}}}" for b in blanks}, **details), [_NAME])

    return {
        "no_cursor": _("Tap the box that this number is for, then the number."),
        "nothing": sentence("nothing_entered"),
        "missing": {"tricks": sentence("tricks_blank"), "trees": sentence("trees_blank")},
        "range": {
            "tricks": sentence("tricks_range", most=deal.tricks),
            "trees": sentence("trees_range", most=deal.most_trees_each),
        },
        "miscount": sentence("tricks_missing", "counted", total=deal.tricks),
        "no_room": [
            sentence("no_room" if room else "won_every_trick", "trees", "pledges", room=room)
            for room in range(deal.tricks + 1)
        ],
        "too_many_pledges": sentence(
            "too_many_pledges", "pledges", tricks=deal.tricks, most=deal.most_pledges
        ),
        "too_many_trees": sentence("too_many_trees", "trees", most=MOST_TREES),
    }

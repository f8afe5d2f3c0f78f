"""What a phone looks up before the server has answered, so that no script restates a rule."""

from functools import lru_cache

from flask_babel import gettext as _
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.faults import MOST_TREES
from companion.games.eternity.options import CLASSIC_BONUSES, Options
from companion.games.eternity.pad import MOST_ROUNDS, Pad
from companion.games.eternity.tally import Tally
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.messages.refusals import explain
from companion.web.games.eternity import score_words, words

# The phone fills these in.
_NAME, _ROUND = "{name}", "{round}"


def look_up(pad: Pad) -> Markup:
    return _look_up(pad.deal, pad.options, language())


@lru_cache
def _look_up(deal: Deal, options: Options, _language: str) -> Markup:
    """`scoring` goes by round, and its last holds from then on. `tallies` point into `scores`."""
    scores: dict[tuple[int, str], int] = {}

    def place(tally: Tally, bonus: int) -> int:
        score = tally.score(bonus), score_words.reason_for(tally)
        return scores.setdefault(score, len(scores))

    tricks, trees = range(deal.tricks + 1), range(deal.most_trees_each + 1)
    scoring = [
        {
            "bonus": bonus,
            "aim": words.aim(options, number),
            "tallies": [[place(Tally(won, taken), bonus) for taken in trees] for won in tricks],
        }
        for number, bonus in enumerate(
            CLASSIC_BONUSES if options.classic else [options.bonus(1)], 1
        )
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
    def about(code: str, *blanks: str, **details: int) -> str:
        return explain(Refusal(code, seat=0, **{b: f"{{{b}}}" for b in blanks}, **details), [_NAME])

    return {
        "no_cursor": _("Tap the box that this number is for, then the number."),
        "nothing": about("nothing_entered"),
        "missing": {"tricks": about("tricks_blank"), "trees": about("trees_blank")},
        "range": {
            "tricks": about("tricks_range", most=deal.tricks),
            "trees": about("trees_range", most=deal.most_trees_each),
        },
        "miscount": about("tricks_missing", "counted", total=deal.tricks),
        "no_room": [
            about("no_room" if room else "won_every_trick", "trees", "pledges", room=room)
            for room in range(deal.tricks + 1)
        ],
        "too_many_pledges": about(
            "too_many_pledges", "pledges", tricks=deal.tricks, most=deal.most_pledges
        ),
        "too_many_trees": about("too_many_trees", "trees", most=MOST_TREES),
    }

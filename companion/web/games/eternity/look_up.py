"""What a phone looks up before the server has answered, so that no script restates a rule."""

from functools import lru_cache

from flask_babel import gettext as _
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.faults import count_fault
from companion.games.eternity.options import CLASSIC_BONUSES, Options
from companion.games.eternity.pad import MOST_ROUNDS, Pad
from companion.games.eternity.tally import Tally
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.messages.refusals import explain
from companion.web.games.eternity import words

# The phone fills these in.
_NAME, _ROUND = "{name}", "{round}"


def look_up(pad: Pad) -> Markup:
    return _look_up(pad.deal, pad.options, language())


@lru_cache
def _look_up(deal: Deal, options: Options, _language: str) -> Markup:
    """`scoring` goes by round, and its last holds from then on. `tallies` point into `scores`."""
    scores: dict[tuple[int, str, bool], int] = {}

    def place(tally: Tally, bonus: int) -> int:
        score = tally.score(bonus), words.why_score(tally, bonus), tally.harmony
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
        "starting_cards": STARTING_CARDS,
        "words": _sheet_words() | _prompts(deal) | _objections(deal),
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
        "label": _("Round %(round)s", round=_ROUND),
        "save": _("Save round %(round)s", round=_ROUND),
        "discard": _("Discard my taps"),
        "close": _("Close"),
        "wins": _("%(name)s wins", name=_NAME),
        "share": _("%(names)s share the win", names=_NAME),
    }


def _prompts(deal: Deal) -> dict[str, Value]:
    return {
        "whose": words.whose(_NAME),
        "counts": [words.trick_sum(counted, deal.tricks) for counted in _counts(deal)],
        "why": _("%(what)s: %(value)s", what=_NAME, value="{why}"),
        "not_best": _("%(why)s, but not the round’s best: 0", why="{why}"),
        "all_trees": _("Trees: count every token taken, planted or not."),
        "void": _("This round does not count: the game ended before it."),
        "on_paper": _("Only the points of this round were written down."),
        "overtaken": _("Saved meanwhile: %(tally)s", tally="{name} {tricks}/{trees}"),
        "stray": _("Round %(round)s has taps that are not saved. Tap its column.", round=_ROUND),
        "kept": _("Play on. This phone keeps everything, and sends it when it can."),
        "tap_a_score": _("Tap any score to see why."),
    }


def _objections(deal: Deal) -> dict[str, Value]:
    def about(code: str, **details: int) -> str:
        return explain(Refusal(code, seat=0, **details), [_NAME])

    faults = (count_fault(deal, counted) for counted in _counts(deal))
    return {
        "nothing": about("nothing_entered"),
        "missing": {"tricks": about("tricks_blank"), "trees": about("trees_blank")},
        "range": {
            "tricks": about("tricks_range", most=deal.tricks),
            "trees": about("trees_range", most=deal.most_trees_each),
        },
        "miscounts": [fault and explain(fault) for fault in faults],
    }


def _counts(deal: Deal) -> range:
    return range(deal.tricks * deal.players + 1)

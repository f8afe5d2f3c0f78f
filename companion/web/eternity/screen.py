"""Eternity on the shared pages and in the API's state."""

from collections.abc import Sequence
from typing import Any

from flask_babel import gettext as _

from companion.games.eternity.cards import CARDS_WORTH, DECK
from companion.games.eternity.deal import TOKENS_IN_THE_BOX
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.timeline import timeline
from companion.games.refusal import Refusal
from companion.web.eternity import cell_words, words
from companion.web.eternity.chips import tally_chips
from companion.web.eternity.hints import hints
from companion.web.eternity.refusals import REFUSALS
from companion.web.eternity.round_form import RoundForm
from companion.web.eternity.setup_form import EternitySetupForm
from companion.web.refusals import in_words
from companion.web.screen import GameScreen


def _explain(fault: Refusal, names: Sequence[str]) -> str:
    return in_words(fault, names, REFUSALS)


def _context(pad: Pad) -> dict[str, Any]:
    return {
        "pad": pad,
        "round": pad.open_round,
        "form_for": RoundForm.showing,
        "explain": _explain,
        "tally_chips": tally_chips,
        "hints": hints,
        "timeline": timeline,
        "words": words,
        "classic_bonuses": CLASSIC_BONUSES,
        "deck": DECK,
        "pledge_values": sorted(CARDS_WORTH),
        "tokens_in_the_box": TOKENS_IN_THE_BOX,
    }


def _as_json(pad: Pad, names: Sequence[str]) -> dict[str, Any]:
    begun = (round.number for round in pad.rounds if round.entered or round.on_paper)
    last = max(begun, default=0)
    return {
        "rounds": [_round_json(pad, round, names) for round in pad.rounds[:last]],
        "tie_break": pad.tie_break,
    }


def _round_json(pad: Pad, round: Round, names: Sequence[str]) -> dict[str, Any]:
    return {
        "tricks": [tally and tally.tricks for tally in round.tallies],
        "trees": [tally and tally.trees for tally in round.tallies],
        "points": pad.points(round),
        "problem": round.problem and _explain(round.problem, names),
        "anyway": round.anyway,
        "counts": pad.counts(round.number),
        "last_trick": round.last_trick,
    }


SCREEN = GameScreen(
    title=lambda: _("Eternity"),
    blurb=lambda: _("Tricks, trees and harmony"),
    setup_form=EternitySetupForm,
    setup_template="eternity/setup.html",
    modes=lambda: {"classic": _("Classic"), "race": _("First past the post")},
    rules_template="eternity/rules.html",
    career_template="eternity/_career.html",
    template="eternity/pad.html",
    context=_context,
    as_json=_as_json,
    mode=words.mode,
    cell_name=cell_words.cell_name,
    cell_value=cell_words.cell_value,
    undo_label=cell_words.undo_label,
    refusals=REFUSALS,
)

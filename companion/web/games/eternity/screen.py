"""What the shared pages need to show Eternity."""

from typing import Any, NamedTuple, Self

from flask_babel import gettext as _

from companion.games.eternity.cards import CARDS_PER_TREE_COUNT, DECK
from companion.games.eternity.cells import split_cell
from companion.games.eternity.chances import chances
from companion.games.eternity.deal import TOKENS_IN_THE_BOX
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.timeline import timeline
from companion.games.eternity.tracking import Tracking
from companion.messages.refusals import explain
from companion.web.games.eternity import cell_words, highlights, score_words, words
from companion.web.games.eternity.forms import EternitySetupForm
from companion.web.games.eternity.look_up import look_up
from companion.web.games.eternity.round_form import RoundForm, tally_as_field
from companion.web.games.eternity.saved import columns_on_show, rows_undone, saved_rounds
from companion.web.pad.screen import GameScreen


class _Tracked(NamedTuple):
    """A round without its tallies, so that cached parts of the pad stay valid after a save."""

    number: int
    tracking: Tracking
    shows_cards: bool
    on_paper: bool

    @classmethod
    def of(cls, round: Round) -> Self:
        return cls(round.number, round.tracking, round.shows_cards, round.on_paper)


def _context(pad: Pad) -> dict[str, Any]:
    """Return the variables for Eternity's templates."""
    return {
        "pad": pad,
        "round": pad.open_round,
        "form_for": RoundForm.showing,
        "chances": chances,
        "explain": explain,
        "look_up": look_up,
        "columns_on_show": columns_on_show,
        "saved_rounds": saved_rounds,
        "tally_as_field": tally_as_field,
        "split_cell": split_cell,
        "timeline": timeline,
        "tracked": _Tracked.of,
        "words": words,
        "score_words": score_words,
        "deck": DECK,
        "pledge_values": sorted(CARDS_PER_TREE_COUNT),
        "tokens_in_the_box": TOKENS_IN_THE_BOX,
    }


SCREEN = GameScreen(
    title=lambda: _("Eternity"),
    blurb=lambda: _("Tricks, trees and harmony"),
    setup_form=EternitySetupForm,
    modes=lambda: {"classic": _("Classic"), "race": _("First past the post")},
    modes_with_a_target=("race",),
    templates="games/eternity",
    best_verdict=lambda: ("harmony", _("In harmony")),
    slips=lambda: {"too_much": _("Too many trees"), "too_little": _("Too few trees")},
    feats=highlights.feats,
    closeness=highlights.closeness,
    lesson="guides.how_to_play",
    context=_context,
    mode=words.mode,
    options_in_words=words.options,
    cell_name=cell_words.cell_name,
    cell_value=cell_words.cell_value,
    cells_name=cell_words.cells_name,
    undo_label=cell_words.undo_label,
    rows_undone=rows_undone,
    what_counts=words.what_counts,
)

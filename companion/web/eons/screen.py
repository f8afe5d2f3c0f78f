"""Eons on the shared pages."""

from random import Random
from typing import Any

from flask_babel import gettext as _

from companion.games.eons import account, create, entries, fusion, purchase
from companion.games.eons.cards import YIELDS
from companion.games.eons.cells import move_cell
from companion.games.eons.cubes import ELEMENTS, IN_PLAY, PRICES
from companion.games.eons.game import scored_rounds
from companion.games.eons.universe import Universe
from companion.web.eons import cell_words, words
from companion.web.eons.book import book_of
from companion.web.eons.refusals import REFUSALS
from companion.web.eons.setup_form import EonsSetupForm
from companion.web.eons.state import as_json
from companion.web.screen import GameScreen


def _context(universe: Universe) -> dict[str, Any]:
    return {
        "universe": universe,
        "filled": {},
        "latest_cell": move_cell(universe.moves),
        "scored_rounds": scored_rounds(universe),
        "in_play": IN_PLAY[len(universe.players)],
        # By the table, so that two phones that draw at once draw the same player.
        "drawn_first": lambda table: Random(table.id).choice(universe.seats),
        "book_of": book_of,
        "proposal": entries.proposal,
        "account": account,
        "create": create,
        "fusion": fusion,
        "purchase": purchase,
        "words": words,
        "elements": ELEMENTS,
        "prices": PRICES,
        "yields": YIELDS,
    }


SCREEN = GameScreen(
    title=lambda: _("Eons"),
    blurb=lambda: _("Stars, planets and entropy"),
    setup_form=EonsSetupForm,
    setup_template="eons/setup.html",
    mode=words.mode,
    modes=words.modes,
    feats=("total", "margin", "streak"),
    rules_template="eons/rules.html",
    template="eons/pad.html",
    context=_context,
    as_json=as_json,
    cell_name=cell_words.cell_name,
    cell_value=cell_words.cell_value,
    undo_label=lambda _cell: _("Undo my result"),
    refusals=REFUSALS,
)

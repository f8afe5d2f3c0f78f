"""What the shared pages need to show Eons."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from random import Random
from typing import Any, NamedTuple

from flask_babel import gettext as _
from wtforms import StringField

from companion.games.eons import account, create, entries, fusion, purchase
from companion.games.eons.book import LEAFLET, Book, read_book
from companion.games.eons.cards import YIELDS
from companion.games.eons.cells import move_cell
from companion.games.eons.cubes import CUBES_BY_PLAYER_COUNT, ELEMENTS, PRICES
from companion.games.eons.game import scored_rounds
from companion.games.eons.universe import Universe
from companion.games.game import Value
from companion.store.db.models import Table
from companion.store.groups.access.roles import count_writers
from companion.store.ledger.history.other_tables import read_each
from companion.web.games.eons import cell_words, words
from companion.web.games.eons.move_forms import card_form
from companion.web.http.forms import choice_field
from companion.web.pad.screen import GameScreen, result_undo_label
from companion.web.pad.setup_form import SetupForm, typed_count


class EonsSetupForm(SetupForm):
    entropy = StringField(default="")
    counting = choice_field(["afresh"], default="adding")

    @classmethod
    def fields_for(cls, options: Mapping[str, Value]) -> dict[str, object]:
        counting = "afresh" if options.get("afresh") else "adding"
        return {"entropy": str(options.get("entropy") or ""), "counting": counting}

    def options(self, _rows: list[int]) -> dict[str, Value]:
        clock = typed_count(self.entropy) if (self.entropy.data or "").strip() else None
        return {"entropy": clock, "afresh": self.counting.data == "afresh" or None}


def book_of(table: Table) -> Book:
    """Return the cards and fusion steps to offer: the rulebook's, and those the group typed in."""
    return reduce(or_, read_each(table, read_book), LEAFLET)


def several_phones(table: Table) -> bool:
    """Return whether more than one phone may write to the table."""
    return count_writers(table) > 1


class Extras(NamedTuple):
    """What the pad of Eons needs from the database besides the game's state."""

    book: Book
    several_phones: bool


def _context(universe: Universe) -> dict[str, Any]:
    """Return the variables for the templates of Eons."""
    return {
        "universe": universe,
        "filled": {},
        "card_form": card_form(universe),
        "latest_cell": move_cell(universe.moves),
        "scored_rounds": scored_rounds(universe),
        "in_play": CUBES_BY_PLAYER_COUNT[len(universe.players)],
        # The table's id is the seed, so that two phones that draw at once get the same player.
        "drawn_first": lambda table_id: Random(table_id).choice(universe.seats),
        "proposal": entries.proposal,
        "has_a_choice": entries.has_a_choice,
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
    mode=words.mode,
    modes=words.modes,
    options_in_words=words.options,
    record_kinds=("total", "margin", "streak"),
    templates="games/eons",
    context=_context,
    read_extras=lambda table: Extras(book_of(table), several_phones(table)),
    cell_name=cell_words.cell_name,
    cell_value=cell_words.cell_value,
    undo_label=result_undo_label,
)

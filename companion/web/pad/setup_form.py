"""What the form that sets a table has in every game: for a new one, a change, or the next."""

import json
from collections.abc import Mapping
from typing import Self

from flask import request
from wtforms import FieldList, HiddenField, IntegerField, StringField
from wtforms.validators import Optional

from companion.games import shapes
from companion.games.game import Cell, Value
from companion.games.refusal import Malformed
from companion.store.cells import GUESTS, OPTIONS, ORDER, PLAYERS, SETUP
from companion.store.dates import zone_if_known
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables.table_changes import TableChanges
from companion.web.pad.forms import EntryForm


class SetupForm(EntryForm):
    """A game's own adds its fields, and turns them into options and back.

    A row is a seat, wherever it stands in the playing order, and is blank if nobody sits there.
    """

    group = HiddenField(default="")
    time_zone = HiddenField(default="")
    names = FieldList(StringField(default=""))
    turns = FieldList(IntegerField(validators=[Optional()]))
    seen = HiddenField(default="")
    """The table's setup when the form was filled in."""

    ticked: list[int] | None = None

    @classmethod
    def showing(cls, setup: Mapping[Cell, Value]) -> Self:
        turns = [setup[ORDER].index(seat) + 1 for seat in sorted(setup[ORDER])]
        fields = cls.fields_for(setup[OPTIONS])
        form = cls.blank(names=setup[PLAYERS], turns=turns, seen=json.dumps(setup), **fields)
        form.ticked = setup[GUESTS]
        return form

    @classmethod
    def fields_for(cls, _options: Mapping[str, Value]) -> dict[str, object]:
        return {}

    def options(self, _rows: list[int]) -> dict[str, Value]:
        """For a table whose seats are these rows. None leaves one out."""
        return {}

    def offer_seats(self, count: int) -> None:
        while len(self.names) < count:
            self.names.append_entry()

    def is_guest(self, row: int) -> bool:
        return f"guest-{row}" in request.form if self.ticked is None else row in self.ticked

    @property
    def rows(self) -> list[int]:
        """In playing order."""
        turns = {row: turn for row, turn in enumerate(self.turns.data) if turn is not None}
        return sorted(range(len(self.names)), key=lambda row: turns.get(row, row + 1))

    @property
    def filled_rows(self) -> list[int]:
        return [row for row in self.rows if (self.names[row].data or "").strip()]

    def players(self) -> list[str]:
        return [str(self.names[row].data) for row in self.filled_rows]

    def setup(self, game: str) -> Setup:
        zone = zone_if_known(self.time_zone.data)
        wanted = self.table_changes(self.filled_rows)
        options = {name: value for name, value in wanted.options.items() if value is not None}
        return Setup(game, options, zone, guests=wanted.guests or ())

    def table_changes(self, seats: list[int]) -> TableChanges:
        """Given the row for each seat."""
        return TableChanges(
            players=[str(self.names[row].data) for row in seats],
            guests=[seat for seat, row in enumerate(seats) if self.is_guest(row)],
            order=[seats.index(row) for row in self.filled_rows],
            options=self.options(seats),
        )

    def seen_setup(self) -> dict[Cell, Value]:
        seen = shapes.mapping(shapes.from_json(self.seen.data or ""), "seen")
        if seen.keys() != set(SETUP):
            raise Malformed("bad_field", field="seen")
        return seen


def typed_count(field: StringField) -> int:
    """Anything but a short number is -1, so that the game refuses it and says what its range is."""
    typed = (field.data or "").strip()
    return int(typed) if typed.isdecimal() and len(typed) < 9 else -1

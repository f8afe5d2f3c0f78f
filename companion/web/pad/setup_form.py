"""The set-up form that all games share, for a new table, a change to one, or its next game."""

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
    """The players, their order and the guests. Each game's subclass adds fields for its options.

    A row is a seat, wherever it comes in the playing order, and is blank if nobody sits there.
    """

    group = HiddenField(default="")
    time_zone = HiddenField(default="")
    names = FieldList(StringField(default=""))
    turns = FieldList(IntegerField(validators=[Optional()]))
    seen = HiddenField(default="")
    """The table's setup when the form was shown, as JSON."""

    ticked: list[int] | None = None

    @classmethod
    def showing(cls, setup: Mapping[Cell, Value]) -> Self:
        """Return a form filled in with a table's current setup."""
        turns = [setup[ORDER].index(seat) + 1 for seat in sorted(setup[ORDER])]
        fields = cls.fields_for(setup[OPTIONS])
        form = cls.blank(names=setup[PLAYERS], turns=turns, seen=json.dumps(setup), **fields)
        form.ticked = setup[GUESTS]
        return form

    @classmethod
    def fields_for(cls, _options: Mapping[str, Value]) -> dict[str, object]:
        """Return the values of the game's own fields that show these options."""
        return {}

    def options(self, _rows: list[int]) -> dict[str, Value]:
        """Return the game options chosen in the form, given the form's row for each seat.

        A value of None unsets an option. This base form has no options.
        """
        return {}

    def offer_seats(self, count: int) -> None:
        """Add blank rows until the form has `count` of them."""
        while len(self.names) < count:
            self.names.append_entry()

    def is_guest(self, row: int) -> bool:
        return f"guest-{row}" in request.form if self.ticked is None else row in self.ticked

    @property
    def rows(self) -> list[int]:
        """The numbers of all the rows, in playing order."""
        turns = {row: turn for row, turn in enumerate(self.turns.data) if turn is not None}
        return sorted(range(len(self.names)), key=lambda row: turns.get(row, row + 1))

    @property
    def filled_rows(self) -> list[int]:
        return [row for row in self.rows if (self.names[row].data or "").strip()]

    def players(self) -> list[str]:
        """Return the names that were filled in, in playing order."""
        return [str(self.names[row].data) for row in self.filled_rows]

    def setup(self, game: str) -> Setup:
        """Return the setup for a new table of this game."""
        zone = zone_if_known(self.time_zone.data)
        wanted = self.table_changes(self.filled_rows)
        options = {name: value for name, value in wanted.options.items() if value is not None}
        return Setup(game, options, zone, guests=wanted.guests or ())

    def table_changes(self, seats: list[int]) -> TableChanges:
        """Return the players, guests, order and options wanted. `seats` holds each seat's row."""
        return TableChanges(
            players=[str(self.names[row].data) for row in seats],
            guests=[seat for seat, row in enumerate(seats) if self.is_guest(row)],
            order=[seats.index(row) for row in self.filled_rows],
            options=self.options(seats),
        )

    def seen_setup(self) -> dict[Cell, Value]:
        """Return the setup that the form first showed, or raise Malformed if it is unreadable."""
        seen = shapes.mapping(shapes.from_json(self.seen.data or ""), "seen")
        if seen.keys() != set(SETUP):
            raise Malformed("bad_field", field="seen")
        return seen


def typed_count(field: StringField) -> int:
    """Return the field's whole number, or -1 if it holds anything but a short number.

    The game then refuses -1 with a message that gives the allowed range.
    """
    typed = (field.data or "").strip()
    return int(typed) if typed.isdecimal() and len(typed) < 9 else -1

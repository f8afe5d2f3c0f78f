"""The form for a round's tricks and trees."""

import re
from dataclasses import dataclass
from typing import Any, Self

from wtforms import BooleanField, Field

from companion.games.eternity.cells import cell_of
from companion.games.eternity.entries import Edit
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Malformed, Refusal
from companion.web.pad.forms import EntryForm

_TALLY_TEXT = re.compile(r"(?:(\d{1,2}),(\d{1,2}))?")


def tally_as_field(tally: Tally | None) -> str:
    """Return a player's result as "tricks,trees", or "" for None, for a row's `was` form field."""
    return ",".join(map(str, tally or ()))


@dataclass
class SeatRow:
    """One seat's two boxes in the form. `seen` is the saved tally that the page showed in them."""

    tricks: int | None = None
    trees: int | None = None
    seen: Tally | None = None
    erased: bool = False
    """Whether both boxes were sent empty although they had shown a tally."""

    @property
    def tally(self) -> Tally | None:
        return None if self.tricks is None or self.trees is None else Tally(self.tricks, self.trees)

    @property
    def touched(self) -> bool:
        """Whether the user changed or erased what the row showed."""
        return self.erased or (self.tricks, self.trees) not in (self.seen, (None, None))

    def show(self, tally: Tally | None) -> None:
        """Fill in the row's tricks and trees, and remember them as the values that the user saw."""
        self.tricks, self.trees = tally or (None, None)
        self.seen = tally

    def edit(self, seat: int) -> Edit[Tally, Tally | None]:
        """Return the row's edit, from the tricks and trees that the user saw to those they typed.

        Refuse if a box is blank.
        """
        if not (self.tally or self.erased):
            raise Refusal("tricks_blank" if self.tricks is None else "trees_blank", seat=seat)
        return Edit(self.seen, self.tally)


@dataclass
class LastTrickRow:
    """The form's choice of who won the last trick. `was` is the seat that the page showed."""

    seat: int | None = None
    was: int | None = None

    @property
    def touched(self) -> bool:
        return self.seat != self.was


class _Seats(Field):
    """One field that reads every seat's row into a list of SeatRow.

    A subform for each row would take longer to build than the whole entry takes to store. The
    numbers' range is left to the rules, whose refusal names the player and keeps the form filled
    in.
    """

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.data = []
        rows = {name.split("-")[1] for name in formdata or () if name.startswith("seats-")}
        for row in map(str, range(len(rows))):
            was = _TALLY_TEXT.fullmatch(formdata.get(f"seats-{row}-was", ""))
            if not was or row not in rows:
                raise Malformed("bad_field", field=self.name)
            names = [f"seats-{row}-{count}" for count in Tally._fields]
            tricks, trees = (_number(formdata, name) for name in names)
            seen = Tally(*map(int, was.groups())) if was[1] else None
            erased = bool(seen) and all(formdata.get(name) == "" for name in names)
            self.data.append(SeatRow(tricks, trees, seen, erased))


class _LastTrick(Field):
    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        seats = [_number(formdata or {}, f"last_trick-{name}") for name in ("seat", "was")]
        if any(seat not in range(100) for seat in seats if seat):
            raise Malformed("bad_field", field=self.name)
        self.data = LastTrickRow(*seats)


def _number(formdata: Any, name: str) -> int | None:
    """Return a posted field as an integer, or None if it is blank. Raise Malformed otherwise."""
    try:
        return int(typed) if (typed := formdata.get(name, "").strip()) else None
    except ValueError:
        raise Malformed("bad_field", field=name.partition("-")[0]) from None


class RoundForm(EntryForm):
    """A round's tricks and trees.

    Each row carries the values that it showed, so a save changes only the rows that were touched.
    """

    seats = _Seats()
    last_trick = _LastTrick()
    anyway = BooleanField()
    keep_typed = BooleanField()
    undoing = BooleanField()
    """Whether this is an Undo that the phone made before the server had answered its last save.

    The rows then put back what that save replaced.
    """

    @classmethod
    def showing(cls, round: Round) -> Self:
        """Return a form filled in with the round's saved values."""
        form = cls.blank()
        form.rows.extend(SeatRow() for _ in round.tallies)
        form.catch_up(round)
        return form

    @property
    def rows(self) -> list[SeatRow]:
        rows: list[SeatRow] = self.seats.data
        return rows

    @property
    def last(self) -> LastTrickRow:
        """The row that says who won the last trick."""
        last: LastTrickRow = self.last_trick.data
        return last

    @property
    def tricks_counted(self) -> int:
        return sum(row.tricks or 0 for row in self.rows)

    def seats_meant(self) -> list[int]:
        return [seat for seat, row in enumerate(self.rows) if row.touched or self.last.touched]

    def catch_up(self, round: Round) -> None:
        """Put the round's saved values into every row that was not touched."""
        if len(self.rows) != round.deal.players:
            raise Malformed("bad_field", field="seats")
        for row, tally in zip(self.rows, round.tallies, strict=True):
            if not row.touched:
                row.show(tally)
        if not self.last.touched:
            self.last.seat = self.last.was = round.last_trick

    def clashes(self, round: Round) -> bool:
        """Return whether somebody has meanwhile saved another value in a row that was touched."""
        return any(
            row.touched and saved not in (row.seen, row.tally)
            for row, saved in zip(self.rows, round.tallies, strict=True)
        ) or (self.last.touched and round.last_trick not in (self.last.was, self.last.seat))

    def undoes(self, number: int, change: Change) -> bool:
        """Return whether the form edits a row that was showing the value this change saved."""
        started_from: dict[Cell, Value] = {
            cell_of(number, "seat", seat): row.seen and row.seen._asdict()
            for seat, row in enumerate(self.rows)
            if row.touched
        }
        if self.last.touched:
            started_from[cell_of(number, "last_trick")] = self.last.was
        return change.cell in started_from and started_from[change.cell] == change.now

    def is_covered_by(self, round: Round) -> bool:
        """Return whether the round already has tricks and trees for each seat this form fills."""
        pairs = zip(self.rows, round.tallies, strict=True)
        return all(saved for row, saved in pairs if row.tally)

    def accept_clashes(self, round: Round) -> None:
        """Mark the round's saved values as seen, so that saving again replaces them.

        Call this when the page is about to show both values of every row.
        """
        for row, saved in zip(self.rows, round.tallies, strict=True):
            row.seen = saved
        self.last.was = round.last_trick

    def seat_edits(self, round: Round) -> dict[int, Edit[Tally, Tally | None]]:
        """Return the edits to save, by seat. Refuse if nothing was entered.

        A correction to a scored round includes every row, so that a slip cannot leave it unscored.
        """
        whole = any(row.touched for row in self.rows) if round.on_paper else round.settled
        rows = enumerate(self.rows)
        edits = {seat: row.edit(seat) for seat, row in rows if whole or row.touched}
        if not (edits or round.written or self.last.touched):
            raise Refusal("nothing_entered")
        return edits

    def last_trick_edit(self) -> Edit[int, int | None] | None:
        return Edit(self.last.was, self.last.seat) if self.last.touched else None

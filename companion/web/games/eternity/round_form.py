"""The form for a round's tricks and trees."""

from typing import Self

import wtforms
from wtforms import BooleanField, FieldList, FormField, HiddenField, IntegerField
from wtforms.validators import NumberRange, Optional, Regexp

from companion.games.eternity.entries import Edit
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.refusal import Malformed, Refusal
from companion.web.pad.forms import EntryForm

_SMALL = (Optional(), NumberRange(0, 99))


def spelled(tally: Tally | None) -> str:
    """As a row's `was` holds it."""
    return ",".join(map(str, tally or ()))


class SeatRow(wtforms.Form):
    # The rules know the range, and their refusal names the player and keeps the form.
    tricks = IntegerField(validators=[Optional()])
    trees = IntegerField(validators=[Optional()])
    was = HiddenField(validators=[Regexp(r"(\d{1,2},\d{1,2})?\Z")], filters=[lambda s: s or ""])

    @property
    def seen(self) -> Tally | None:
        return Tally(*map(int, self.was.data.split(","))) if self.was.data else None

    @property
    def tally(self) -> Tally | None:
        tricks, trees = self.tricks.data, self.trees.data
        return None if tricks is None or trees is None else Tally(tricks, trees)

    @property
    def touched(self) -> bool:
        return (self.tricks.data, self.trees.data) not in (self.seen, (None, None))

    def see(self, tally: Tally | None) -> None:
        self.was.data = spelled(tally)

    def show(self, tally: Tally | None) -> None:
        self.tricks.data, self.trees.data = tally or (None, None)
        self.see(tally)

    def edit(self, seat: int) -> Edit[Tally, Tally]:
        if not self.tally:
            raise Refusal("tricks_blank" if self.tricks.data is None else "trees_blank", seat=seat)
        return Edit(self.seen, self.tally)


class LastTrickRow(wtforms.Form):
    seat = IntegerField(validators=_SMALL)
    was = IntegerField(validators=_SMALL)

    @property
    def touched(self) -> bool:
        return self.seat.data != self.was.data


class RoundForm(EntryForm):
    """Each row carries what it showed, so a save changes only the rows that were touched."""

    seats = FieldList(FormField(SeatRow))
    last_trick = FormField(LastTrickRow)
    anyway = BooleanField()
    keep_typed = BooleanField()

    @classmethod
    def showing(cls, round: Round) -> Self:
        form = cls.blank(seats=[{}] * round.deal.players)
        form.catch_up(round)
        return form

    @property
    def rows(self) -> list[SeatRow]:
        return [field.form for field in self.seats]

    @property
    def tricks_counted(self) -> int:
        return sum(row.tricks.data or 0 for row in self.rows)

    def seats_meant(self) -> list[int]:
        everybody = self.last_trick.form.touched
        return [seat for seat, row in enumerate(self.rows) if row.touched or everybody]

    def catch_up(self, round: Round) -> None:
        """Show what is saved in every row that was not touched."""
        if len(self.rows) != round.deal.players:
            raise Malformed("bad_field", field="seats")
        for row, tally in zip(self.rows, round.tallies, strict=True):
            if not row.touched:
                row.show(tally)
        if not (last := self.last_trick.form).touched:
            last.seat.data = last.was.data = round.last_trick

    def clashes(self, round: Round) -> bool:
        """Whether somebody has meanwhile saved another value in a row that was touched."""
        last = self.last_trick.form
        return any(
            row.touched and saved not in (row.seen, row.tally)
            for row, saved in zip(self.rows, round.tallies, strict=True)
        ) or (last.touched and round.last_trick not in (last.was.data, last.seat.data))

    def accept_clashes(self, round: Round) -> None:
        """Both values of every row are now on screen, so saving again replaces theirs."""
        for row, saved in zip(self.rows, round.tallies, strict=True):
            row.see(saved)
        self.last_trick.form.was.data = round.last_trick

    def seat_edits(self, round: Round) -> dict[int, Edit[Tally, Tally]]:
        """Correcting a scored round vouches for all of it, so a slip cannot unscore it."""
        whole = any(row.touched for row in self.rows) if round.on_paper else round.settled
        rows = enumerate(self.rows)
        edits = {seat: row.edit(seat) for seat, row in rows if whole or row.touched}
        if not (edits or round.written or self.last_trick.form.touched):
            raise Refusal("nothing_entered")
        return edits

    def last_trick_edit(self) -> Edit[int, int | None] | None:
        last = self.last_trick.form
        return Edit(last.was.data, last.seat.data) if last.touched else None

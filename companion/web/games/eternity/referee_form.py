"""The Referee page's form. It changes nothing, so it is sent in the query string."""

from typing import Self

import wtforms
from flask import request
from wtforms import IntegerField
from wtforms.validators import NumberRange, Optional

from companion.games.eternity.deal import DEALS
from companion.games.eternity.tally import Tally
from companion.games.refusal import Refusal
from companion.web.http.forms import check, choice_field

_COUNT = (Optional(), NumberRange(0, 99))


class AskedSeat(wtforms.Form):
    tricks = IntegerField(validators=_COUNT)
    trees = IntegerField(validators=_COUNT)

    def tally(self, seat: int) -> Tally:
        """Return this seat's tricks and trees, or refuse if either is blank."""
        if self.tricks.data is None:
            raise Refusal("tricks_blank", seat=seat)
        if self.trees.data is None:
            raise Refusal("trees_blank", seat=seat)
        return Tally(self.tricks.data, self.trees.data)


class RefereeForm(wtforms.Form):
    players = IntegerField(validators=[NumberRange(min(DEALS), max(DEALS))], default=4)
    leader = IntegerField(validators=[Optional()])
    last_trick = IntegerField(validators=[Optional()])
    bot = choice_field(("random", "steady"), default="steady")  # The coach is too slow for a page.
    seed = IntegerField(validators=[Optional()])

    seats: list[AskedSeat]

    @classmethod
    def asked(cls) -> Self:
        """Return the validated form from the query string, with a subform for each seat."""
        form = cls(request.args)
        check(form)
        numbers = range(form.players.data or 0)
        form.seats = [AskedSeat(request.args, prefix=f"seats-{seat}") for seat in numbers]
        for seat in form.seats:
            check(seat)
        return form

    def tallies(self) -> tuple[Tally, ...]:
        return tuple(asked.tally(seat) for seat, asked in enumerate(self.seats))

"""The Referee page's forms. They change nothing, so they travel in the address."""

from typing import Self

import wtforms
from flask import request
from wtforms import IntegerField
from wtforms.validators import NumberRange, Optional

from companion.games.eternity.deal import DEALS
from companion.games.eternity.tally import Tally
from companion.referee.bots import BOTS
from companion.web.eternity.round_form import SeatRow
from companion.web.forms import check, choice_field


class RefereeForm(wtforms.Form):
    players = IntegerField(validators=[NumberRange(min(DEALS), max(DEALS))], default=4)
    leader = IntegerField(validators=[Optional()])
    last_trick = IntegerField(validators=[Optional()])
    bot = choice_field(BOTS, default="steady")
    seed = IntegerField(validators=[Optional()])

    rows: list[SeatRow]

    @classmethod
    def asked(cls) -> Self:
        form = cls(request.args)
        check(form)
        seats = range(form.players.data or 0)
        form.rows = [SeatRow(request.args, prefix=f"seats-{seat}") for seat in seats]
        for row in form.rows:
            check(row)
        return form

    def tallies(self) -> list[Tally]:
        return [row.edit(seat).now for seat, row in enumerate(self.rows)]

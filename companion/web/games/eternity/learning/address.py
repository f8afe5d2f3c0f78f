"""The address of a practice round, which holds all of it. docs/practice.md gives the format."""

from dataclasses import replace

import wtforms
from flask import request, url_for
from wtforms import BooleanField, IntegerField, StringField
from wtforms.validators import NumberRange, Optional

from companion.games.eternity.cards import DECK
from companion.games.eternity.deal import DEALS
from companion.games.eternity.following import Play
from companion.games.refusal import Malformed, Refusal
from companion.referee.eternity.practice import LEVELS, Practice
from companion.web.http.forms import choice_field

DEAL_NUMBERS = range(1_000_000_000)


def _spelled(play: Play) -> str:
    return f"{play.card.suit}{play.card.rank}{'p' * play.pledge}"


_PLAYS = {
    _spelled(Play(0, card, pledge)): (card, pledge) for card in DECK for pledge in (False, True)
}
_OFF = (*BooleanField.false_values, "0")


class Address(wtforms.Form):
    players = IntegerField(validators=[NumberRange(min(DEALS), max(DEALS))], default=4)
    level = choice_field(LEVELS, default="easy")
    deal = IntegerField(validators=[Optional(), NumberRange(0, DEAL_NUMBERS[-1])])
    plays = StringField(default="")
    trick = IntegerField(validators=[Optional()])
    explain = BooleanField(false_values=_OFF)
    hint = BooleanField(false_values=_OFF)

    @classmethod
    def of_request(cls) -> "Address":
        """Return the request's address, or raise Malformed and name the part that is wrong."""
        address = cls(request.args)
        if not address.validate():
            raise Malformed("practice_field", field=next(iter(address.errors)))
        if address.deal.data is None and address.plays.data:
            raise Malformed("practice_field", field="deal")
        return address

    def practice(self) -> Practice:
        """Deal the round and make the address's plays, or refuse if that cannot be done."""
        practice = Practice.start(self.data["players"], self.data["level"], self.data["deal"])
        for number, word in enumerate(filter(None, self.data["plays"].split("-")), 1):
            try:
                practice = practice.after([Play(practice.now.round.turn, *_PLAYS[word])])
            except (KeyError, Refusal):
                raise Malformed("practice_play", number=number, text=word[:20]) from None
        table = practice.now.table
        trick = table.tricks.number if self.trick.data is None else self.trick.data
        if trick != table.tricks.number and (table.on_table or not 0 < trick == len(table.past)):
            raise Malformed("practice_field", field="trick")
        return replace(practice, trick=trick)

    def url(self, practice: Practice, **more: int) -> str:
        """Return the URL of this or another moment of the round. It keeps the explanations on."""
        return url_for(
            "learning.practise",
            players=self.players.data,
            level=practice.level,
            deal=practice.deal_number,
            plays="-".join(map(_spelled, practice.plays)) or None,
            trick=practice.trick,
            explain=1 if self.explain.data else None,
            **more,  # type: ignore[arg-type]
        )

"""The forms behind the trump board's buttons."""

import json

from wtforms import IntegerField, StringField
from wtforms.validators import Optional

from companion.games.eternity.cards import CARDS_WORTH, Suit
from companion.games.eternity.deal import Deal
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal
from companion.web.forms import EntryForm, choice_field, count_field


class PositionForm(EntryForm):
    position = count_field()
    """The number of the next move, as the page knew it."""


class TakeBackForm(PositionForm):
    was = StringField()

    def move(self) -> Value:
        """The latest move that the page showed."""
        try:
            return json.loads(self.was.data or "")
        except (ValueError, RecursionError):
            raise Malformed("bad_field", field="was") from None


class MoveForm(PositionForm):
    do = StringField()
    seat = IntegerField(validators=[Optional()])
    suit = choice_field(Suit)
    card = choice_field(f"{suit} {trees}" for suit in Suit for trees in CARDS_WORTH)

    def move(self, deal: Deal) -> Value:
        do, seat = self.do.data, self.seat.data
        if seat is not None:
            deal.check_seat(seat)
        if do == "board" and self.suit.data:
            return {"do": do, "suit": self.suit.data}
        if do in ("lead", "win") and seat is not None:
            return {"do": do, "seat": seat}
        if do == "pledge" and self.card.data:
            if seat is None:
                raise Refusal("pledger_missing")
            suit, trees = self.card.data.split()
            return {"do": do, "seat": seat, "suit": suit, "trees": int(trees)}
        if do == "stop":
            return {"do": do}
        raise Malformed("unknown_move")

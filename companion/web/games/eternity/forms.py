"""The forms for a new game and behind the trump board’s buttons."""

from itertools import permutations

from wtforms import BooleanField, IntegerField, StringField
from wtforms.validators import Optional

from companion.games.eternity.cards import CARDS_WORTH, DECK, Suit
from companion.games.eternity.options import USUAL_TARGET, DealerRule
from companion.games.eternity.tracking import Tracking
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal
from companion.web.http.forms import choice_field
from companion.web.pad.forms import PositionForm
from companion.web.pad.setup_form import SetupForm, typed_count


class EternitySetupForm(SetupForm):
    mode = choice_field(["race"], default="classic")
    target = StringField(default=str(USUAL_TARGET))
    dealer = choice_field(DealerRule, default=DealerRule.LAST_TRICK.value)
    tile_orders = tuple(" ".join(order) for order in permutations(Suit))
    tiles = choice_field(tile_orders, default=tile_orders[0])

    def options(self) -> dict[str, Value]:
        options = {"dealer": self.dealer.data, "tiles": str(self.tiles.data).split()}
        return (
            options | {"target": typed_count(self.target)} if self.mode.data == "race" else options
        )


class MoveForm(PositionForm):
    do = StringField()
    seat = IntegerField(validators=[Optional()])
    suit = choice_field(Suit)
    card = choice_field(map(str, DECK))
    pledge = BooleanField()
    worth = choice_field(f"{suit} {trees}" for suit in Suit for trees in CARDS_WORTH)

    def move(self, tracking: Tracking) -> Value:
        do, seat = self.do.data, self.seat.data
        if seat is not None:
            tracking.deal.check_seat(seat)
        if do == "board" and self.suit.data:
            return {"do": do, "suit": self.suit.data}
        if do in ("lead", "lead_cards", "win") and seat is not None:
            return {"do": do, "seat": seat}
        if do == "pledge" and self.worth.data:
            if seat is None:
                raise Refusal("pledger_missing")
            suit, trees = self.worth.data.split()
            return {"do": do, "seat": seat, "suit": suit, "trees": int(trees)}
        if do == "card" and self.card.data:
            seat = tracking.turn_at(self.position.data or 0)
            return {"do": do, "seat": seat, "card": self.card.data, "pledge": self.pledge.data}
        if do in ("stop", "look_back"):
            return {"do": do}
        raise Malformed("unknown_move")

"""Eternity's forms for setting up a game and for the trump board’s buttons."""

from collections.abc import Mapping
from itertools import permutations

from wtforms import BooleanField, IntegerField, StringField
from wtforms.validators import Optional

from companion.games.eternity.cards import CARDS_PER_TREE_COUNT, DECK, Suit
from companion.games.eternity.options import USUAL_TARGET, DealerRule, read_options
from companion.games.eternity.tracking import Tracking
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal
from companion.web.http.forms import choice_field
from companion.web.pad.forms import EntryForm, PositionForm
from companion.web.pad.setup_form import SetupForm, typed_count

TILE_ORDERS = tuple(" ".join(order) for order in permutations(Suit))


class EternitySetupForm(SetupForm):
    mode = choice_field(["race"], default="classic")
    target = StringField(default=str(USUAL_TARGET))
    dealer = choice_field(DealerRule, default=DealerRule.LAST_TRICK.value)
    tiles = choice_field(TILE_ORDERS, default=TILE_ORDERS[0])

    @classmethod
    def fields_for(cls, options: Mapping[str, Value]) -> dict[str, object]:
        chosen = read_options(options)
        return {
            "mode": "classic" if chosen.classic else "race",
            "target": str(chosen.target or USUAL_TARGET),
            "dealer": chosen.dealer.value,
            "tiles": " ".join(chosen.tiles),
        }

    def options(self, _rows: list[int]) -> dict[str, Value]:
        target = typed_count(self.target) if self.mode.data == "race" else None
        return {"dealer": self.dealer.data, "tiles": str(self.tiles.data).split(), "target": target}


class TilesForm(EntryForm):
    tiles = choice_field(TILE_ORDERS)


class MoveForm(PositionForm):
    do = StringField()
    seat = IntegerField(validators=[Optional()])
    suit = choice_field(Suit)
    card = choice_field(map(str, DECK))
    pledge = BooleanField()
    worth = choice_field(f"{suit} {trees}" for suit in Suit for trees in CARDS_PER_TREE_COUNT)

    def seats_meant(self) -> list[int] | None:
        return [] if self.do.data == "board" else None

    def move(self, tracking: Tracking) -> Value:
        """Return the move that the posted fields describe, or refuse if they describe none."""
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

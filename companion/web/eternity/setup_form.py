"""The form for a new game."""

from itertools import permutations

from wtforms import StringField

from companion.games.eternity.cards import Suit
from companion.games.eternity.options import USUAL_TARGET, DealerRule
from companion.games.game import Value
from companion.web.forms import choice_field
from companion.web.setup_form import SetupForm, typed_count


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

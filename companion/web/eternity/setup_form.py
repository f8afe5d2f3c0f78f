"""The form for a new game."""

from itertools import permutations

from wtforms import FieldList, HiddenField, StringField

from companion.games.eternity.cards import Suit
from companion.games.eternity.deal import DEALS
from companion.games.eternity.options import USUAL_TARGET, DealerRule
from companion.games.game import Value
from companion.store.tables import Setup, time_zones
from companion.web.forms import EntryForm, choice_field


class SetupForm(EntryForm):
    group = HiddenField(default="")
    time_zone = HiddenField(default="")
    names = FieldList(StringField(default=""), min_entries=max(DEALS))
    mode = choice_field(["race"], default="classic")
    target = StringField(default=str(USUAL_TARGET))
    dealer = choice_field(DealerRule, default=DealerRule.LAST_TRICK.value)
    tile_orders = tuple(" ".join(order) for order in permutations(Suit))
    tiles = choice_field(tile_orders, default=tile_orders[0])

    def setup(self) -> Setup:
        options: dict[str, Value] = {
            "dealer": self.dealer.data,
            "tiles": str(self.tiles.data).split(),
        }
        if self.mode.data == "race":
            typed = (self.target.data or "").strip()
            # Anything but a short number is out of range, and the game says what the range is.
            options["target"] = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
        names = [name for name in self.names.data if name and name.strip()]
        # The browser names the zone unasked, so one that we do not know is no reason to refuse.
        zone = self.time_zone.data if self.time_zone.data in time_zones() else None
        return Setup("eternity", names, options, zone)

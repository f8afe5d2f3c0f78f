"""What the form for a new game has in every game."""

from wtforms import FieldList, HiddenField, StringField

from companion.games.game import Value
from companion.store.dates import time_zones
from companion.store.ledger.derived import Setup
from companion.web.pad.forms import EntryForm


class SetupForm(EntryForm):
    """A game's own adds its fields, and turns them into options."""

    group = HiddenField(default="")
    time_zone = HiddenField(default="")
    names = FieldList(StringField(default=""))

    def options(self) -> dict[str, Value]:
        return {}

    def offer_seats(self, count: int) -> None:
        while len(self.names) < count:
            self.names.append_entry()

    def players(self) -> list[str]:
        return [name for name in self.names.data if name and name.strip()]

    def setup(self, game: str) -> Setup:
        # The browser names the zone unasked, so one that we do not know is no reason to refuse.
        zone = self.time_zone.data if self.time_zone.data in time_zones() else None
        return Setup(game, self.options(), zone)


def typed_count(field: StringField) -> int:
    """Anything but a short number is -1, so that the game refuses it and says what its range is."""
    typed = (field.data or "").strip()
    return int(typed) if typed.isdecimal() and len(typed) < 9 else -1

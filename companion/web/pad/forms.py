"""The forms that make an entry, whatever the game."""

import json

from flask import request
from wtforms import BooleanField, HiddenField, StringField
from wtforms.validators import InputRequired

from companion.games import shapes
from companion.games.game import Value
from companion.store.db.models import Table
from companion.store.errors import Conflict
from companion.store.tokens import digest
from companion.web.http.forms import Form, count_field


def lineup_of(table: Table) -> str:
    """Return a short string of who sits where, used to detect that the players have changed.

    It holds the playing order and the start of each player's id.
    """
    return ".".join(["".join(map(str, table.order)), *(id[:6] for id in table.player_ids)])


class EntryForm(Form):
    nonce = HiddenField(validators=[InputRequired()])
    lineup = HiddenField(default="")
    """Who sat where when the form was tapped. An entry from an earlier release leaves it empty."""

    def seats_meant(self) -> list[int] | None:
        """Return the seats that this form writes to. None means all seats and their order too."""
        return None

    def check_lineup(self, table: Table) -> None:
        """Raise Conflict if the players that this form is about have changed since it was shown."""
        seen, now, seats = self.lineup.data, lineup_of(table), self.seats_meant()
        if not seen or seen == now or seats == []:
            return
        was, are = (lineup.split(".")[1:] for lineup in (seen, now))
        if seats is None or len(was) != len(are) or any(was[s:][:1] != are[s:][:1] for s in seats):
            raise Conflict("players_changed")

    @property
    def request_id(self) -> str:
        """A digest of the posted path and fields, which identifies the entry.

        It is the same for a double tap or a reload, and new if the form is filled in differently.
        """
        fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
        return digest(json.dumps([request.path, fields]))


class PositionForm(EntryForm):
    position = count_field()
    """The number of the next move, as the page knew it."""


class TakeBackForm(PositionForm):
    was = StringField()

    def move(self) -> Value:
        """Return the move to take back, which is the latest one that the page showed."""
        return shapes.from_json(self.was.data or "")


class UndoForm(EntryForm):
    sequence = count_field()


class AbandonForm(EntryForm):
    abandoned = BooleanField()

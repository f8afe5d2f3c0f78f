"""The forms that make an entry, whatever the game."""

import json

from flask import request
from wtforms import BooleanField, HiddenField, StringField
from wtforms.validators import InputRequired

from companion.games import shapes
from companion.games.game import Value
from companion.store.tokens import digest
from companion.web.http.forms import Form, count_field


class EntryForm(Form):
    nonce = HiddenField(validators=[InputRequired()])

    @property
    def request_id(self) -> str:
        """The same for a double tap or a refresh; new if the page is filled in differently."""
        fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
        return digest(json.dumps([request.path, fields]))


class PositionForm(EntryForm):
    position = count_field()
    """The number of the next move, as the page knew it."""


class TakeBackForm(PositionForm):
    was = StringField()

    def move(self) -> Value:
        """The latest move that the page showed."""
        return shapes.from_json(self.was.data or "")


class UndoForm(EntryForm):
    sequence = count_field()


class AbandonForm(EntryForm):
    abandoned = BooleanField()

"""Forms that every game shares."""

import json
from collections.abc import Iterable
from typing import Self

import wtforms
from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, HiddenField, IntegerField, StringField
from wtforms.validators import AnyOf, InputRequired, NumberRange

from companion.games import shapes
from companion.games.game import Value
from companion.games.refusal import Malformed
from companion.store.tokens import digest


def check(form: wtforms.Form) -> None:
    if not form.validate():
        raise Malformed("bad_field", field=next(iter(form.errors)))


class Form(FlaskForm):
    @classmethod
    def blank(cls, **data: object) -> Self:
        return cls(formdata=None, data=data)

    @classmethod
    def posted(cls) -> Self:
        """The request's form. Our own pages cannot send one that fails here."""
        try:
            form = cls()
        except ValueError:  # WTForms reads the index in a name such as "names-²" with int().
            raise Malformed("bad_field", field="?") from None
        check(form)
        return form


class EntryForm(Form):
    nonce = HiddenField(validators=[InputRequired()])

    @property
    def request_id(self) -> str:
        """The same for a double tap or a refresh; new if the page is filled in differently."""
        fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
        return digest(json.dumps([request.path, fields]))


def count_field() -> IntegerField:
    return IntegerField(validators=[InputRequired(), NumberRange(0, 2**31 - 1)])


def choice_field(values: Iterable[str], default: str = "") -> StringField:
    return StringField(validators=[AnyOf([default, *values])], default=default)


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


class JoinForm(Form):
    seat = count_field()


class CodeForm(Form):
    code = StringField(default="")

    @property
    def tidy_code(self) -> str:
        typed = shapes.text(self.code.data or "", "code")
        return "".join(filter(str.isalnum, typed)).upper()


class NameForm(Form):
    name = StringField(default="")


class ConfirmForm(Form):
    confirmed = BooleanField()

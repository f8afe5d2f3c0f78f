"""What every form builds on."""

import re
from collections.abc import Iterable
from typing import Self

import wtforms
from flask_wtf import FlaskForm
from wtforms import IntegerField, StringField
from wtforms.validators import AnyOf, InputRequired, NumberRange, Regexp

from companion.games.refusal import Malformed


def check(form: wtforms.Form) -> None:
    if not form.validate():
        raise Malformed("bad_field", field=next(iter(form.errors)))


class Form(FlaskForm):
    class Meta:
        csrf = False  # The app checks every post. Here, each form would sign a token for nothing.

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


def count_field() -> IntegerField:
    return IntegerField(validators=[InputRequired(), NumberRange(0, 2**31 - 1)])


def choice_field(values: Iterable[str], default: str = "") -> StringField:
    return StringField(validators=[AnyOf([default, *values])], default=default)


def id_field() -> StringField:
    """Or nothing. PostgreSQL could not even look up some other texts."""
    return StringField(validators=[Regexp(r"[\w-]*\Z", re.ASCII)], default="")


class NameForm(Form):
    name = StringField(default="")

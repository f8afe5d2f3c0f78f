"""The base class and the fields that the forms share."""

import re
from collections.abc import Iterable
from typing import Self

import wtforms
from flask_wtf import FlaskForm
from wtforms import IntegerField, StringField
from wtforms.validators import AnyOf, InputRequired, NumberRange, Regexp

from companion.games.refusal import Malformed


def check(form: wtforms.Form) -> None:
    """Validate the form, and raise Malformed for its first bad field."""
    if not form.validate():
        raise Malformed("bad_field", field=next(iter(form.errors)))


class Form(FlaskForm):
    class Meta:
        # The app checks every POST itself, so each form would sign a token for nothing.
        csrf = False

    @classmethod
    def blank(cls, **data: object) -> Self:
        """Return a form that holds only these initial values, ignoring anything that was posted."""
        return cls(formdata=None, data=data)

    @classmethod
    def posted(cls) -> Self:
        """Return the posted form, or raise Malformed. Our own pages never send an invalid one."""
        try:
            form = cls()
        except ValueError:  # WTForms reads the index in a name such as "names-²" with int().
            raise Malformed("bad_field", field="?") from None
        check(form)
        return form


def count_field() -> IntegerField:
    """Return a required field for a whole number from 0 that fits a database integer."""
    return IntegerField(validators=[InputRequired(), NumberRange(0, 2**31 - 1)])


def choice_field(values: Iterable[str], default: str = "") -> StringField:
    """Return a field that accepts only one of these values, or the default."""
    return StringField(validators=[AnyOf([default, *values])], default=default)


def id_field() -> StringField:
    """Return a field for an id, which may be empty.

    Its characters are limited because PostgreSQL cannot even look up some other strings.
    """
    return StringField(validators=[Regexp(r"[\w-]*\Z", re.ASCII)], default="")


class NameForm(Form):
    name = StringField(default="")

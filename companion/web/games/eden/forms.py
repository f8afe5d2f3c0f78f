"""Éden's forms."""

from collections.abc import Mapping

from flask import request
from wtforms import BooleanField, FieldList, HiddenField, StringField

from companion.games import shapes
from companion.games.eden.options import (
    SHORT_TOKENS,
    USUAL_STAKE,
    USUAL_TOKENS,
    Colour,
    read_options,
)
from companion.games.game import Value
from companion.web.http.forms import choice_field, count_field
from companion.web.pad.forms import EntryForm, PositionForm
from companion.web.pad.setup_form import SetupForm, typed_count


class EdenSetupForm(SetupForm):
    colours = FieldList(StringField())
    stake = StringField(default=str(USUAL_STAKE))
    tokens = choice_field([str(SHORT_TOKENS)], default=str(USUAL_TOKENS))
    entry = choice_field(["any"], default="six")

    @classmethod
    def fields_for(cls, options: Mapping[str, Value]) -> dict[str, object]:
        chosen = read_options(options)
        spare = [colour for colour in Colour if colour not in chosen.colours]
        return {
            "colours": [colour.value for colour in (*chosen.colours, *spare)],
            "stake": str(chosen.stake),
            "tokens": str(chosen.tokens),
            "entry": "any" if chosen.any_roll else "six",
        }

    def colour_rows(self) -> list[str]:
        """Return the colour for each row of names, including the blank rows."""
        picked = dict(enumerate(self.colours.data))
        return [picked.get(row) or usual.value for row, usual in enumerate(Colour)]

    def options(self, rows: list[int]) -> dict[str, Value]:
        colours = self.colour_rows()
        return {
            "colours": [colours[row] for row in rows if row < len(colours)],
            "stake": typed_count(self.stake),
            "tokens": typed_count(self.tokens),
            "any_roll": self.entry.data == "any",
        }


class MoveForm(PositionForm):
    move = StringField()
    """The whole move as the page offered it, in JSON, so a late tap cannot mean another move."""

    def value(self) -> Value:
        """Return the posted move, parsed from JSON."""
        return shapes.from_json(self.move.data or "")


class FaceForm(PositionForm):
    face = count_field()


class ResultForm(EntryForm):
    was = HiddenField(default="null")
    remove = BooleanField()

    def counts(self, players: int) -> list[int | None]:
        """Return how many tokens each seat has in Eden, or None where that was left blank.

        A FieldList is not used, because it would close the gap left by a blank seat.
        """
        return [request.form.get(f"home-{seat}", type=int) for seat in range(players)]

    def seen(self) -> Value:
        """Return the result that the page showed when the form was filled in."""
        return shapes.from_json(self.was.data or "")

"""Éden's forms."""

from flask import request
from wtforms import BooleanField, FieldList, HiddenField, StringField

from companion.games import shapes
from companion.games.eden.options import SHORT_TOKENS, USUAL_STAKE, USUAL_TOKENS, Colour
from companion.games.game import Value
from companion.web.http.forms import choice_field, count_field
from companion.web.pad.forms import EntryForm, PositionForm
from companion.web.pad.setup_form import SetupForm, typed_count


class EdenSetupForm(SetupForm):
    colours = FieldList(StringField())
    stake = StringField(default=str(USUAL_STAKE))
    tokens = choice_field([str(SHORT_TOKENS)], default=str(USUAL_TOKENS))
    entry = choice_field(["any"], default="six")

    def colour_rows(self) -> list[str]:
        """The colour for each row of names, blank rows too."""
        picked = dict(enumerate(self.colours.data))
        return [picked.get(row) or usual.value for row, usual in enumerate(Colour)]

    def options(self) -> dict[str, Value]:
        rows = zip(self.names.data, self.colour_rows(), strict=False)
        return {
            "colours": [colour for name, colour in rows if name and name.strip()],
            "stake": typed_count(self.stake),
            "tokens": typed_count(self.tokens),
            "any_roll": self.entry.data == "any",
        }


class MoveForm(PositionForm):
    move = StringField()
    """As the page offered it, so that a late tap cannot come to mean something else."""

    def value(self) -> Value:
        return shapes.from_json(self.move.data or "")


class FaceForm(PositionForm):
    face = count_field()


class ResultForm(EntryForm):
    was = HiddenField(default="null")
    remove = BooleanField()

    def counts(self, players: int) -> list[int | None]:
        """Not a FieldList, which would close the gap that a seat left blank."""
        return [request.form.get(f"home-{seat}", type=int) for seat in range(players)]

    def seen(self) -> Value:
        return shapes.from_json(self.was.data or "")

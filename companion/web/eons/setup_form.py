"""The form for a new game of Eons."""

from wtforms import StringField

from companion.games.game import Value
from companion.web.forms import choice_field
from companion.web.setup_form import SetupForm, typed_count


class EonsSetupForm(SetupForm):
    entropy = StringField(default="")
    counting = choice_field(["afresh"], default="adding")

    def options(self) -> dict[str, Value]:
        clock = {"entropy": typed_count(self.entropy)} if (self.entropy.data or "").strip() else {}
        return clock | ({"afresh": True} if self.counting.data == "afresh" else {})

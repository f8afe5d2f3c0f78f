"""What the shared pages need from a game's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.games.game import Cell, Value
from companion.web.refusals import Wording
from companion.web.setup_form import SetupForm

Names = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Screen:
    """For one entry of companion.games.RULES."""

    template: str
    context: Callable[[Any], dict[str, Any]]
    """The template's variables, from the game's state."""

    as_json: Callable[[Any, Names], dict[str, Any]]
    """The game's own fields in the API's state."""

    cell_name: Callable[[Cell, Names], str]
    cell_value: Callable[[Any, Cell, Value, Names], str]
    """Given the state too, since a game may have to keep a value hidden."""

    undo_label: Callable[[Cell], str]
    refusals: Mapping[str, Wording]


@dataclass(frozen=True, kw_only=True)
class GameScreen(Screen):
    title: Callable[[], str]
    blurb: Callable[[], str]
    """What kind of game it is, in a line."""

    setup_form: type[SetupForm]
    setup_template: str
    """Extends setup.html."""

    mode: Callable[[Mapping[str, Value]], str]
    """What heads a table with these options, and stands for it in lists."""

    modes: Callable[[], Mapping[str, str]]
    """The name of each word that the game's own `mode` gives."""

    feats: tuple[str, ...] = ("total", "round", "margin", "streak")
    """The records that mean something in this game."""

    rules_template: str
    """Extends table/rules.html, and gets the same variables as the pad."""

    career_template: str | None = None
    """The part of a player's page that tells of the game's verdicts."""

"""What the shared pages need from a game's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.games.game import Cell, Value
from companion.web.refusals import Wording

Names = Sequence[str]


@dataclass(frozen=True)
class Screen:
    template: str
    context: Callable[[Any], dict[str, Any]]
    """The template's variables, from the game's state."""

    as_json: Callable[[Any, Names], dict[str, Any]]
    """The game's own fields in the API's state."""

    mode: Callable[[Mapping[str, Value]], str]
    """The options in a few words."""

    cell_name: Callable[[Cell, Names], str]
    cell_value: Callable[[Any, Cell, Value, Names], str]
    """Given the state too, since a game may have to keep a value hidden."""

    undo_label: Callable[[Cell], str]
    refusals: Mapping[str, Wording]

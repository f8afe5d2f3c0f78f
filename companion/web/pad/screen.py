"""What the shared pages need from a game's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import current_app
from flask_babel import gettext as _

from companion.games.game import Cell, Change, Value
from companion.store.db.models import Table
from companion.store.ledger.state.derived import UNKNOWN_MODE
from companion.web.pad.setup_form import SetupForm

Names = Sequence[str]


class RowsUndone(NamedTuple):
    """The save that would have the same effect as an Undo or a Redo."""

    path: str
    """From the pad's own address."""

    body: str


@dataclass(frozen=True, kw_only=True)
class Screen:
    """For one entry of companion.games.RULES."""

    templates: str
    """The folder of its pad.html and, for a game, its setup.html, rules.html and _scenery.html."""

    context: Callable[[Any], dict[str, Any]] = lambda _: {}
    """The templates' variables, from the game's state."""

    read_extras: Callable[[Table], object] = lambda _: None
    """Plain data from beyond this table, for a pad that is being played on."""

    cell_name: Callable[[Cell, Names], str]
    cell_value: Callable[[Any, Cell, Value, Names], str]
    """Given the state too, since a game may have to keep a value hidden."""

    cells_name: Callable[[Sequence[Cell], Names], str] | None = None
    """What one entry changed, if the game can say it better than by listing each cell's name."""

    undo_label: Callable[[Any, Sequence[Change], Names], str]
    """Exactly what undoing these changes will do to this state."""

    rows_undone: Callable[[Any, Sequence[Change]], RowsUndone | None] = lambda _state, _: None
    """What a phone shows while an Undo or a Redo waits. Without it, that needs the server."""

    what_counts: Callable[[Any, Names], Sequence[str]] = lambda _state, _: ()
    """Sentences that say which rounds will count, and which will not, if the game ends now."""


@dataclass(frozen=True, kw_only=True)
class GameScreen(Screen):
    title: Callable[[], str]
    blurb: Callable[[], str]
    """What kind of game it is, in a line."""

    setup_form: type[SetupForm]

    mode: Callable[[Mapping[str, Value]], str]
    """What heads a table with these options, and stands for it in lists."""

    options_in_words: Callable[[Mapping[str, Value]], Sequence[str]]
    """A phrase for each option, always in the same order."""

    modes: Callable[[], Mapping[str, str]]
    """The name of each word that the game's own `mode` gives."""

    feats: tuple[str, ...] = ("total", "round", "margin", "streak")
    """The records that mean something in this game."""

    best_verdict: Callable[[], tuple[str, str]] = lambda: ("", "")
    """The verdict on a round whose rate the leaderboard shows, and its heading."""

    lesson: str | None = None
    """The endpoint of a page for newcomers. It takes the address to go `back` to."""


def screen_of(rules: str) -> Screen:
    """The app lists them, so that what all games share need not import any game."""
    screen: Screen = current_app.extensions["screens"][rules]
    return screen


def game_screen(game: str) -> GameScreen:
    screen = screen_of(game)
    assert isinstance(screen, GameScreen)
    return screen


def modes_of(game: str) -> dict[str, str]:
    return {**game_screen(game).modes(), UNKNOWN_MODE: _("Result only")}


def caption(game: str, mode: str, options: Mapping[str, Value]) -> str:
    """What is played at a table, in a few words."""
    screen = game_screen(game)
    if mode == UNKNOWN_MODE:
        return _("%(game)s, result only", game=screen.title())
    return screen.mode(options)


def result_undo_label(_state: object, changes: Sequence[Change], _names: Names) -> str:
    """For a game whose only entry on the pad is a typed result."""
    return _("Erase the result") if changes[0].was is None else _("Undo my change to the result")

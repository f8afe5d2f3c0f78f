"""The interface through which each game supplies its templates and words to the shared pages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
    """Where the save would be posted, relative to the pad's URL."""

    body: str


@dataclass(frozen=True, kw_only=True)
class Screen:
    """How the shared pages show a table that is played by one of companion.games.RULES."""

    templates: str
    """The folder with pad.html and, for a full game, setup.html, rules.html and _scenery.html."""

    context: Callable[[Any], dict[str, Any]] = lambda _: {}
    """Returns the templates' variables, given the game's state."""

    read_extras: Callable[[Table], object] = lambda _: None
    """Reads any plain data that the pad needs besides the game's state, while it is in play."""

    cell_name: Callable[[Cell, Names], str]
    cell_value: Callable[[Any, Cell, Value, Names], str]
    """Describes a cell's value. It gets the state too, since a game may have to hide a value."""

    cells_name: Callable[[Sequence[Cell], Names], str] | None = None
    """Names what one entry changed, if the game can do better than listing each cell's name."""

    undo_label: Callable[[Any, Sequence[Change], Names], str]
    """Says exactly what undoing these changes will do to this state."""

    rows_undone: Callable[[Any, Sequence[Change]], RowsUndone | None] = lambda _state, _: None
    """Returns what a phone shows while an Undo or Redo waits. With None, it needs the server."""

    what_counts: Callable[[Any, Names], Sequence[str]] = lambda _state, _: ()
    """Returns sentences that say which rounds will and will not count if the game ends now."""

    feats: Callable[[Any, Names], Iterable[str]] = lambda _state, _: ()
    """Returns sentences about what was remarkable in a finished game, the best first."""

    closeness: Callable[[Any, Names], Iterable[str]] = lambda _state, _: ()
    """Returns a sentence about how close a finished game was, for when there is little else."""


@dataclass(frozen=True, kw_only=True)
class GameScreen(Screen):
    """The screen of a game that can be set up and played, and not only stored as a result."""

    title: Callable[[], str]
    blurb: Callable[[], str]
    """Returns one line that says what kind of game this is."""

    setup_form: type[SetupForm]

    mode: Callable[[Mapping[str, Value]], str]
    """Returns the heading of a table with these options, which lists of tables also show."""

    options_in_words: Callable[[Mapping[str, Value]], Sequence[str]]
    """Returns a phrase for each option, always in the same order."""

    modes: Callable[[], Mapping[str, str]]
    """Returns the translated name of each mode, by the key that the game's rules give it."""

    record_kinds: tuple[str, ...] = ("total", "round", "margin", "streak")
    """The kinds of record that are meaningful in this game."""

    modes_with_a_target: tuple[str, ...] = ()
    """The modes that are played to a total that the players choose."""

    best_verdict: Callable[[], tuple[str, str]] = lambda: ("", "")
    """Returns the round verdict whose rate the leaderboard shows, and that column's heading."""

    slips: Callable[[], Mapping[str, str]] = dict
    """Returns the name of each other verdict, which a player's page counts as a mistake."""

    lesson: str | None = None
    """The endpoint of a page for newcomers. Its `back` argument is the URL to return to."""

    def record_kinds_in(self, mode: str) -> tuple[str, ...]:
        """Return the kinds of record that show good play in this mode.

        Totals and margins grow with a target, so they show nothing in a mode that has one.
        """
        left_out = ("total", "margin") if mode in self.modes_with_a_target else ()
        return tuple(kind for kind in self.record_kinds if kind not in left_out)


def screen_of(rules: str) -> Screen:
    """Return the templates and wording with which the shared pages show this kind of game.

    The app holds them, so that the code that all games share need not import any game.
    """
    screen: Screen = current_app.extensions["screens"][rules]
    return screen


def game_screen(game: str) -> GameScreen:
    screen = screen_of(game)
    assert isinstance(screen, GameScreen)
    return screen


def modes_of(game: str) -> dict[str, str]:
    """Return the translated name of each of the game's modes by key, including "Result only"."""
    return {**game_screen(game).modes(), UNKNOWN_MODE: _("Result only")}


def caption(game: str, mode: str, options: Mapping[str, Value]) -> str:
    """Return a few words that say what is played at a table, such as "First to 20"."""
    screen = game_screen(game)
    if mode == UNKNOWN_MODE:
        return _("%(game)s, result only", game=screen.title())
    return screen.mode(options)


def result_undo_label(_state: object, changes: Sequence[Change], _names: Names) -> str:
    """Return the Undo button's label for a game whose only undoable entry is a typed result."""
    return _("Erase the result") if changes[0].was is None else _("Undo my change to the result")

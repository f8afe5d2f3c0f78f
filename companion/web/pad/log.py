"""Describing entries in words, for the log and for the Undo and Redo buttons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from flask_babel import gettext as _

from companion.games.game import Change, Standings
from companion.messages.catalogues import language
from companion.messages.formats import day, listed, number
from companion.messages.refusals import name_or_number
from companion.store.cells import (
    ABANDONED,
    DAY,
    DELETED,
    ENDED,
    IGNORED,
    LINKS,
    NOTE,
    OPTIONS,
    ORDER,
    PLACE,
    PLAYERS,
    REMATCH,
    SETUP,
    TIME,
    is_table_cell,
)
from companion.store.dates import to_local_time
from companion.store.db.models import Kind
from companion.store.ledger.entries.log import LogEntry
from companion.web.pad.screen import game_screen
from companion.web.pad.snapshot import Snapshot


@dataclass(frozen=True)
class Line:
    """One change in words: what changed, and its old and new values if it has any."""

    what: str
    was: str | None = None
    now: str | None = None


@dataclass(frozen=True)
class EntryInWords:
    who: str
    made_at: datetime
    lines: list[Line]
    headline: str


def in_words(entry: LogEntry, table: Snapshot) -> EntryInWords:
    """Describe an entry for the log: its author, its local time, its changes and a headline."""
    table = replace(table, names=tuple(entry.names)) if entry.names else table
    who, lines = _author(entry), _lines(entry.changes, table)
    return EntryInWords(
        who,
        to_local_time(entry.made_at, table.time_zone),
        lines,
        _headline(entry, who, lines, table),
    )


def subject_of(changes: Sequence[Change], table: Snapshot) -> str:
    """Return a phrase for what an entry changed, to follow a verb such as "undid"."""
    cells = [change.cell for change in changes]
    if table.screen.cells_name and not any(map(is_table_cell, cells)):
        return table.screen.cells_name(cells, table.names)
    if any(map(is_table_cell, cells)):
        return _("the early end of the game") if cells == [ENDED] else _("a change to the table")
    return listed(_line(change, table).what for change in changes)


def undo_label(changes: Sequence[Change], table: Snapshot) -> str:
    """Return the label of the button that undoes these changes."""
    cell, _was, now = changes[0]
    if not is_table_cell(cell):
        return table.screen.undo_label(table.state.game_state, changes, table.names)
    if cell == ENDED:
        return _("Reopen the game") if now else _("End the game again")
    labels = {
        PLAYERS: _("Undo my change to the players"),
        ORDER: _("Undo my change to the order"),
        OPTIONS: _("Undo my change to the rules"),
    }
    alone = len(changes) == 1 and labels.get(cell)
    return alone or _("Undo my change to the table")


def _author(entry: LogEntry) -> str:
    """Return the name of an entry's author, or a stand-in such as "The host"."""
    if entry.author:
        return entry.author
    if entry.kind == Kind.IMPORT:
        return _("From a file")
    return _("The host") if entry.by_host else _("A player")


def _headline(entry: LogEntry, who: str, lines: list[Line], table: Snapshot) -> str:
    """Return a one-line summary of an entry."""
    first = lines[0]
    if entry.kind == Kind.IMPORT:
        return _("This game was imported")
    if not (first.was or first.now):
        return first.what
    if entry.kind == Kind.MOVE:
        return first.now or _("Taken back: %(move)s", move=first.was)
    if entry.kind == Kind.UNDO:
        return _("%(who)s undid %(what)s", who=who, what=subject_of(entry.changes, table))
    if entry.undoes:
        return _("%(who)s redid %(what)s", who=who, what=subject_of(entry.changes, table))
    if entry.changes[0].cell in SETUP:
        return _("%(who)s changed the table", who=who)
    if any(line.was for line in lines):
        return _("%(who)s corrected %(what)s", who=who, what=subject_of(entry.changes, table))
    if len(lines) == 1 or entry.kind == Kind.TABLE:
        return _("%(what)s: %(value)s", what=first.what, value=first.now)
    return _("%(who)s entered scores", who=who)


def _lines(changes: Sequence[Change], table: Snapshot) -> list[Line]:
    """Describe each change. Seats are named by who sat in them before and after the entry."""
    names = next((c[1:] for c in changes if c.cell == PLAYERS), (table.names, table.names))
    return [_setup_line(c, names, table) if c.cell in SETUP else _line(c, table) for c in changes]


def _setup_line(change: Change, names: Sequence[Sequence[str]], table: Snapshot) -> Line:
    """Describe a change to the options, players, order or guests.

    `names` holds two lists: the players before the entry, and the players after it.
    """
    cell, *values = change
    if cell == OPTIONS:
        was, now = map(game_screen(table.game).options_in_words, values)
        was, now = [p for p in was if p not in now], [p for p in now if p not in was]
        return Line(_("Rules"), listed(was), listed(now))
    if cell == PLAYERS:
        return Line(_("Players"), *map(listed, values))
    seated = ([who[seat] for seat in seats] for who, seats in zip(names, values, strict=True))
    what = _("Playing order") if cell == ORDER else _("Guests")
    return Line(what, *(listed(each) or _("nobody") for each in seated))


def _line(change: Change, table: Snapshot) -> Line:
    """Describe one change for the game log, unless it is to the players, their order or options."""
    if change.cell == DAY:
        return Line(_("Date"), change.was and day(change.was), change.now and day(change.now))
    if change.cell == TIME:
        return Line(_("Time"), change.was, change.now)
    if change.cell in (PLACE, NOTE):
        return Line(_("Place") if change.cell == PLACE else _("Note"), change.was, change.now)
    if is_table_cell(change.cell):
        return Line(_event_text(change, table))
    screen = table.screen
    was, now = (
        None
        if value is None
        else screen.cell_value(table.state.game_state, change.cell, value, table.names)
        for value in (change.was, change.now)
    )
    return Line(screen.cell_name(change.cell, table.names), was, now)


def _event_text(change: Change, table: Snapshot) -> str:
    """Return the sentence for an event at the table, such as abandoning it or a player joining."""
    if change.cell == ABANDONED:
        return _("The game was abandoned") if change.now else _("The game was resumed")
    if change.cell == ENDED:
        return _("The game was ended early") if change.now else _("The game was reopened")
    if change.cell == DELETED:
        return _("The game was deleted") if change.now else _("The game was brought back")
    if change.cell == IGNORED:
        return _("The game no longer counts") if change.now else _("The game counts again")
    if change.cell == LINKS:
        return _("The links and the code were renewed")
    if change.cell == REMATCH:
        return _("The link to a rematch was removed") if change.was else _("A rematch began")
    name = name_or_number(int(change.cell.rpartition("/")[2]), table.names)
    if not change.now:
        return _("A phone stopped playing as %(name)s", name=name)
    if change.was:
        return _("Another phone is now playing as %(name)s", name=name)
    return _("%(name)s joined", name=name)


def spoken_totals(names: Sequence[str], standings: Standings) -> str:
    """Return the players' totals as one sentence, for a screen reader."""
    return _totals_sentence(tuple(names), standings.totals, language())


@lru_cache(maxsize=512)
def _totals_sentence(
    names: tuple[str, ...], totals: tuple[float | None, ...], _language: str
) -> str:
    """Return the sentence of totals. It is cached because most entries leave the totals alone."""
    spoken = zip(names, map(number, totals), strict=True)
    scores = listed(_("%(name)s %(score)s", name=name, score=score) for name, score in spoken)
    return _("Totals: %(scores)s", scores=scores)

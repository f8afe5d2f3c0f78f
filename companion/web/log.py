"""Entries in words."""

from dataclasses import dataclass

from flask_babel import gettext as _

from companion.games.game import Change
from companion.store.models import Entry, Kind, Table
from companion.store.sheet import ABANDONED, LINKS, REMATCH, Sheet, is_table_cell
from companion.web.formats import clock, listed
from companion.web.screens import SCREENS


@dataclass(frozen=True)
class Line:
    what: str
    was: str | None = None
    now: str | None = None


@dataclass(frozen=True)
class Told:
    who: str
    time: str
    lines: list[Line]
    headline: str


def in_words(entry: Entry, table: Table, sheet: Sheet) -> Told:
    who, lines = _author(entry), [_line(change, table, sheet) for change in entry.changes]
    return Told(who, clock(table.local(entry.made_at)), lines, _headline(entry, who, lines))


def _author(entry: Entry) -> str:
    if entry.player:
        return entry.player.name
    return _("The host") if entry.device and entry.device.host else _("A player")


def _headline(entry: Entry, who: str, lines: list[Line]) -> str:
    first = lines[0]
    if entry.kind == Kind.TABLE:
        return first.what
    if entry.kind == Kind.MOVE:
        return first.now or _("Taken back: %(move)s", move=first.was)
    if entry.kind == Kind.UNDO:
        return _("%(who)s undid an entry", who=who)
    if any(line.was for line in lines):
        return _("%(who)s corrected %(what)s", who=who, what=listed(line.what for line in lines))
    if len(lines) == 1:
        return _("%(what)s: %(value)s", what=first.what, value=first.now)
    return _("%(who)s entered scores", who=who)


def _line(change: Change, table: Table, sheet: Sheet) -> Line:
    if is_table_cell(change.cell):
        return Line(_event(change, table))
    screen = SCREENS[table.game]
    was, now = (
        None if value is None else screen.cell_value(sheet.state, change.cell, value, table.names)
        for value in (change.was, change.now)
    )
    return Line(screen.cell_name(change.cell, table.names), was, now)


def _event(change: Change, table: Table) -> str:
    if change.cell == ABANDONED:
        return _("The game was abandoned") if change.now else _("The game was resumed")
    if change.cell == LINKS:
        return _("The links and the code were renewed")
    if change.cell == REMATCH:
        return _("A rematch began")
    name = table.names[int(change.cell.rpartition("/")[2])]
    if not change.now:
        return _("A phone left %(name)s’s seat", name=name)
    if change.was:
        return _("%(name)s’s seat was taken on another phone", name=name)
    return _("%(name)s joined", name=name)

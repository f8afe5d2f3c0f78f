"""Rendering a table's pages. Their templates see a Snapshot, and never the database."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from flask import get_template_attribute, render_template
from markupsafe import escape

from companion.games.game import Change
from companion.store.cells import is_table_cell
from companion.store.db.models import Kind, Status
from companion.store.groups.access.visits import Visit, rival_for_seat
from companion.store.ledger.entries import undoing
from companion.store.tokens import digest
from companion.web.http.group_names import group_name, own_groups
from companion.web.pad import log
from companion.web.pad.recovery_offer import recovery_offer
from companion.web.pad.screen import RowsUndone
from companion.web.pad.snapshot import Snapshot, read_pad

_REVERSALS = (Kind.PAD, "undo", log.undo_label), (Kind.UNDO, "redo", log.subject_of)


def render_table(template: str, table: Snapshot, **context: Any) -> str:
    """Render a template with the table's snapshot, names and standings."""
    names, standings = list(table.names), table.state.standings
    return render_template(template, table=table, names=names, standings=standings, **context)


def render_game(page: str, table: Snapshot, **context: Any) -> str:
    """Render the named page from the game's own template folder, with the game's variables."""
    screen = table.screen
    context = screen.context(table.state.game_state) | context
    return render_table(f"{screen.templates}/{page}.html", table, **context)


def render_pad(visit: Visit, **context: Any) -> str:
    """Render a game's score page for one phone, with what is personal to it, such as Undo."""
    table = read_pad(visit)
    page = render_game("pad", table, **context)
    undoable = undoing.reversible_by(visit.table, [visit.writer()] if table.editable else [])
    for marker, part in (own_parts(visit, table, undoable) | {"group": _group(table)}).items():
        page = page.replace(f"<!--{marker}-->", part)
    return page


def _group(table: Snapshot) -> str:
    """Return the name of the table's group, if this phone has several. A pushed pad keeps it."""
    groups = [] if table.watching else own_groups()
    ours = (group for group in groups if len(groups) > 1 and group.id == table.group_id)
    return "".join(escape(group_name(group)) for group in ours)


def own_parts(visit: Visit, table: Snapshot, undoable: undoing.ByDevice) -> dict[str, str]:
    """Return the HTML that differs for each phone, keyed by its placeholder comment in the pad."""
    seat = visit.seat
    return {
        "own seat": "" if seat is None else f'<i id="own-seat" data-seat="{seat}" hidden></i>',
        "undo": _undo_buttons(table, undoable.get(visit.credential, {})),
        "recovery offer": recovery_offer(visit),
        "seat note": _seat_note(visit, table),
    }


def _seat_note(visit: Visit, table: Snapshot) -> str:
    """Return the notice for a phone that lost its seat to another phone or player, or else ""."""
    if not (table.editable and (device := visit.writer()).player_id):
        return ""
    notes = partial(get_template_attribute, "pad/_seat_notes.html")
    if visit.seat is None:
        came_to_play = visit.table.run_id or device.id in visit.table.recent_cells.values()
        return (
            str(notes("sitting_out")(table)) if came_to_play and table.status == Status.OPEN else ""
        )
    if not (holder := rival_for_seat(visit)):
        return ""
    return str(notes("seat_taken")(table, visit.seat, digest(holder)[:8]))


def _undo_buttons(table: Snapshot, own: Mapping[Kind, undoing.Reversible]) -> str:
    """Return the HTML of the Undo and Redo buttons for one phone's reversible entries."""
    if not (table.editable and own):
        return ""
    button = get_template_attribute("pad/_undo.html", "button")
    buttons = ""
    for kind, does, words in _REVERSALS:
        if entry := own.get(kind):
            label, shows = words(entry.changes, table), _rows_undone(entry.changes, table)
            buttons += button(does, table.address, entry.sequence, label, shows)
    return buttons


def _rows_undone(changes: Sequence[Change], table: Snapshot) -> RowsUndone | None:
    """Return the form post that has the same effect as undoing these changes, or None.

    A phone uses it to show the undo before the server answers.
    """
    if any(is_table_cell(change.cell) for change in changes):
        return None
    return table.screen.rows_undone(table.state.game_state, changes)

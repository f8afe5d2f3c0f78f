"""A table's page, whatever its game."""

from functools import partial
from typing import Any

from flask import current_app, g, get_template_attribute, render_template, url_for
from flask_babel import get_locale

from companion.store import access, log
from companion.store.access import Visit
from companion.store.models import Status, Table
from companion.store.sheet import read_sheet
from companion.web import phone
from companion.web.screens import SCREENS

LOG_PAGE = 50


def visit_of(
    table_id: str | None = None, token: str | None = None, rules: str | None = None
) -> Visit:
    """Fetch and authorise, by this phone's cookie or by a watch link's token."""
    visit = access.watch(token) if token else access.visit(phone.token(), table_id or "")
    g.visit = visit  # So that a refusal can be shown on this table's pad.
    return visit.playing(rules)


def url_at(visit: Visit, endpoint: str, table: Table | None = None, **values: Any) -> str:
    """A page of the table, or of its rematch, under the address that this visitor may use."""
    table = table or visit.table
    if visit.device:
        return url_for(endpoint, table_id=table.id, **values)
    return url_for(endpoint, token=table.watch_token, **values)


def render_table(template: str, visit: Visit, **context: Any) -> str:
    table = visit.table
    return render_template(
        template,
        visit=visit,
        table=table,
        names=table.names,
        screen=SCREENS[table.rules],
        **context,
    )


def render_pad(visit: Visit, **context: Any) -> str:
    """Without a context of its own, the pad is the same for every phone of one kind."""
    table, render = visit.table, partial(_render_pad, visit, context)
    if context:
        page = render()
    else:
        kind = table.id, visit.may_write, visit.device is None, str(get_locale())
        stamp = (
            table.version,
            tuple(table.names),
            table.status != Status.OPEN and log.authors(table),  # They can be renamed.
            table.played_on,
            table.join_token,
            table.watch_token,
        )
        page = current_app.extensions["shared_pages"].get(kind, stamp, render)
    seat = "" if visit.seat is None else f'<i id="own-seat" data-seat="{visit.seat}" hidden></i>'
    return page.replace("<!--own seat-->", seat).replace("<!--undo-->", _undo_button(visit))


def _render_pad(visit: Visit, context: dict[str, Any]) -> str:
    table, screen = visit.table, SCREENS[visit.table.rules]
    sheet = read_sheet(table)
    return render_table(
        screen.template,
        visit,
        sheet=sheet,
        standings=sheet.standings,
        editable=visit.may_edit,
        entries=log.latest(table, 1 if table.status == Status.OPEN else LOG_PAGE),
        **screen.context(sheet.state) | context,
    )


def _undo_button(visit: Visit) -> str:
    table = visit.table
    if not visit.may_edit or table.rematch_id or not (entry := log.undoable(table, visit.writer())):
        return ""
    label = SCREENS[table.rules].undo_label(entry.first_cell)
    undo = get_template_attribute("table/_undo.html", "undo")
    return str(undo(url_at(visit, "tables.undo"), entry, label))

"""A table's page, whatever its game."""

from typing import Any

from flask import g, render_template, url_for

from companion.store import access, log
from companion.store.access import Visit
from companion.store.models import Status, Table
from companion.store.sheet import Sheet, read_sheet
from companion.web import phone
from companion.web.screens import SCREENS

LOG_PAGE = 50


def visit_of(table_id: str | None = None, token: str | None = None) -> Visit:
    """Fetch and authorise, by this phone's cookie or by a watch link's token."""
    visit = access.watch(token) if token else access.visit(phone.token(), table_id or "")
    g.visit = visit  # So that a refusal can be shown on this table's pad.
    return visit


def url_at(visit: Visit, endpoint: str, table: Table | None = None, **values: Any) -> str:
    """A page of the table, or of its rematch, under the address that this visitor may use."""
    table = table or visit.table
    if visit.device:
        return url_for(endpoint, table_id=table.id, **values)
    return url_for(endpoint, token=table.watch_token, **values)


def render_table(template: str, visit: Visit, **context: Any) -> str:
    table = visit.table
    return render_template(
        template, visit=visit, table=table, names=table.names, screen=SCREENS[table.game], **context
    )


def render_pad(visit: Visit, sheet: Sheet | None = None, **context: Any) -> str:
    table, screen = visit.table, SCREENS[visit.table.game]
    sheet = sheet or read_sheet(table)
    editable = visit.may_write and table.status != Status.ABANDONED
    return render_table(
        screen.template,
        visit,
        sheet=sheet,
        standings=sheet.standings,
        editable=editable,
        entries=log.latest(table, 1 if table.status == Status.OPEN else LOG_PAGE),
        undoable=editable and not table.rematch_id and log.undoable(table, visit.writer()),
        **screen.context(sheet.state) | context,
    )

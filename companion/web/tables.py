"""A table's pages and actions that are the same in every game."""

from flask import Blueprint, g, redirect, request
from werkzeug import Response

from companion.games.refusal import Refusal
from companion.store import log, tables
from companion.store.sheet import read_sheet
from companion.web.forms import AbandonForm, EntryForm, UndoForm
from companion.web.page import LOG_PAGE, render_pad, render_table, url_at, visit_of
from companion.web.screens import GAME_SCREENS
from companion.web.stream import open_stream

pages = Blueprint("tables", __name__)


@pages.get("/tables/<table_id>")
@pages.get("/watch/<token>")
def pad(**address: str) -> str:
    return render_pad(visit_of(**address))


@pages.get("/tables/<table_id>/stream")
@pages.get("/watch/<token>/stream")
def stream(**address: str) -> Response:
    visit = visit_of(**address)
    del g.visit  # A full server must not answer each try with a whole pad.
    return open_stream(visit)


@pages.get("/tables/<table_id>/version")
@pages.get("/watch/<token>/version")
def version(**address: str) -> dict[str, int]:
    """For phones whose stream does not get through."""
    return {"version": visit_of(**address).table.version}


@pages.get("/tables/<table_id>/log")
@pages.get("/watch/<token>/log")
def read_log(**address: str) -> str:
    visit = visit_of(**address)
    before: int | None = request.args.get("before", 0, type=int)
    if before not in range(1, visit.table.version + 1):
        before = None
    entries = log.latest(visit.table, LOG_PAGE, before)
    return render_table(
        "table/log.html", visit, sheet=read_sheet(visit.table), entries=entries, before=before
    )


@pages.get("/tables/<table_id>/rules")
@pages.get("/watch/<token>/rules")
def rules(**address: str) -> str:
    visit = visit_of(**address)
    if visit.table.result_only:
        raise Refusal("other_game")
    screen, state = GAME_SCREENS[visit.table.game], read_sheet(visit.table).state
    return render_table(screen.rules_template, visit, state=state, **screen.context(state))


@pages.post("/tables/<table_id>/undo")
def undo(table_id: str) -> Response:
    visit, form = visit_of(table_id), UndoForm.posted()
    log.undo(visit.table, visit.writer(), form.request_id, form.sequence.data or 0)
    return redirect(url_at(visit, ".pad"), 303)


@pages.post("/tables/<table_id>/abandon")
def abandon(table_id: str) -> Response:
    visit, form = visit_of(table_id), AbandonForm.posted()
    tables.set_abandoned(visit.table, visit.writer(), form.request_id, form.abandoned.data)
    return redirect(url_at(visit, ".pad"), 303)


@pages.post("/tables/<table_id>/rematch")
def rematch(table_id: str) -> Response:
    visit, form = visit_of(table_id), EntryForm.posted()
    table = tables.rematch(visit.table, visit.writer(), form.request_id)
    return redirect(url_at(visit, ".pad", table), 303)

"""A table's pages and actions that are the same in every game."""

from flask import Blueprint, g, redirect, request, url_for
from werkzeug import Response

from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.store.db.models import Kind
from companion.store.evenings import offline_tables
from companion.store.ledger.entries import undoing
from companion.store.ledger.tables import rematches, starting
from companion.store.ledger.tables.table_changes import TableChanges
from companion.web.http.stream import open_stream
from companion.web.http.visits import address_of, visit_of
from companion.web.pad.entering import back_to_pad
from companion.web.pad.forms import AbandonForm, EntryForm, UndoForm
from companion.web.pad.rendering import render_game, render_pad, render_table
from companion.web.pad.snapshot import read_log, read_table

pages = Blueprint("tables", __name__)


@pages.get("/tables/<table_id>")
@pages.get("/watch/<token>")
def pad(**address: str) -> str:
    """Show the table's pad."""
    around = request.args.get("around", 0, type=int)  # A long game shows only some rounds.
    return render_pad(visit_of(**address), **{"around": around} if around > 0 else {})


@pages.get("/tables/<table_id>/stream")
@pages.get("/watch/<token>/stream")
def stream(**address: str) -> Response:
    """Open the table's event stream.

    With `?pads`, it carries each new pad as well as the version.
    """
    visit = visit_of(**address)
    del g.visit  # If the server is full, the refusal must not render a whole pad for each retry.
    offline_tables.note_connected(visit)
    return open_stream(visit.table, visit.credential, language() if "pads" in request.args else "")


@pages.get("/tables/<table_id>/version")
@pages.get("/watch/<token>/version")
def version(**address: str) -> dict[str, int]:
    """Return the table's version, which phones poll when their stream is blocked."""
    offline_tables.note_connected(visit := visit_of(**address))
    return {"version": visit.table.version}


@pages.get("/tables/<table_id>/log")
@pages.get("/watch/<token>/log")
def show_log(**address: str) -> str:
    visit = visit_of(**address)
    before: int | None = request.args.get("before", 0, type=int)
    if before not in range(1, visit.table.version + 1):
        before = None
    return render_table("pad/log.html", read_log(visit, before), before=before)


@pages.get("/tables/<table_id>/rules")
@pages.get("/watch/<token>/rules")
def rules(**address: str) -> str:
    """Show the rules of the table's game."""
    visit = visit_of(**address)
    if visit.table.result_only:
        raise Refusal("other_game")
    return render_game("rules", read_table(visit))


@pages.post("/tables/<table_id>/undo")
def undo(table_id: str) -> Response:
    """Undo one of this phone's entries, which the form names by its number."""
    return _reverse(table_id, Kind.PAD)


@pages.post("/tables/<table_id>/redo")
def redo(table_id: str) -> Response:
    """Reverse one of this phone's Undo entries, which the form names by its number."""
    return _reverse(table_id, Kind.UNDO)


def _reverse(table_id: str, kind: Kind) -> Response:
    """Reverse the posted entry, which must be of this kind, and go back to the pad."""
    visit, form = visit_of(table_id), UndoForm.posted()
    undoing.reverse(visit.table, visit.writer(), form.request_id, kind, form.sequence.data or 0)
    return back_to_pad(visit)


@pages.post("/tables/<table_id>/abandon")
def abandon(table_id: str) -> Response:
    """Abandon the game, or resume it, as the form says."""
    visit, form = visit_of(table_id), AbandonForm.posted()
    starting.set_abandoned(visit.table, visit.writer(), form.request_id, form.abandoned.data)
    if "adjust" in request.args and (evening_id := visit.table.evening_id):
        return redirect(url_for("adjusting.show", evening_id=evening_id, table=table_id), 303)
    return back_to_pad(visit)


@pages.post("/tables/<table_id>/rematch")
def rematch(table_id: str) -> Response:
    """Start the next game with the same players and options, and redirect to its pad."""
    visit, form = visit_of(table_id), EntryForm.posted()
    table, _ = rematches.start_next(visit.table, visit.writer(), form.request_id, TableChanges())
    return redirect(address_of(visit, table).url(".pad"), 303)

"""A form's way into the ledger, and back to the pad with an entry or a refusal."""

from collections.abc import Sequence

from flask import g, make_response, redirect, request
from flask_babel import gettext as _
from werkzeug import Response

from companion.games.game import Change, Value
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.cells import is_table_cell
from companion.store.db.models import Kind, Table
from companion.store.errors import Conflict, NotAllowed
from companion.store.groups.access.visits import Visit
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState, read_state
from companion.web.http import errors
from companion.web.http.visits import url_at
from companion.web.pad.forms import EntryForm
from companion.web.pad.rendering import render_pad
from companion.web.pad.screen import screen_of

_ON_THE_PAD, _VERSION = "X-Companion-Live", "X-Companion-Version"


def enter(visit: Visit, form: EntryForm, kind: Kind, plan: recording.Plan) -> Response:
    def for_the_same_players(state: TableState) -> Sequence[Change]:
        form.check_lineup(visit.table)
        return plan(state)

    recording.write(visit.table, visit.writer(), form.request_id, kind, for_the_same_players)
    return back_to_pad(visit)


def back_to_pad(visit: Visit) -> Response:
    """A phone whose stream brings it each new pad needs only to know which to wait for."""
    if _ON_THE_PAD in request.headers:
        return Response(status=204, headers={_VERSION: str(visit.table.version)})
    return redirect(url_at(visit, "tables.pad"), 303)


def refused(refusal: Refusal) -> Response:
    """The app's answer to any refusal. At a table it is the pad, with what was sent still there."""
    if not (visit := g.get("visit")):
        return errors.refused(refusal)
    message = explain_at(visit.table, refusal)
    if errors.is_api():
        return errors.refused(refusal, message)
    may_pass = isinstance(refusal, NotAllowed) or refusal.code == "abandoned"
    page = render_pad(
        visit,
        notice=message,
        may_pass=may_pass,
        early=refusal.code == "round_not_open",
        final=refusal.code == "players_changed",
        filled=request.form,
    )
    return make_response(page, errors.status_of(refusal))


def explain_at(table: Table, refusal: Refusal, names: Sequence[str] | None = None) -> str:
    """A cell that it is about is told in the game's own words, and a clash with both values."""
    cell, screen = refusal.details.get("cell"), screen_of(table.rules)
    if cell is None or is_table_cell(cell):
        return explain(Conflict("table_changed") if cell else refusal, names or table.names)

    def in_words(value: Value) -> str:
        state = read_state(table).game_state
        return _("nothing") if value is None else screen.cell_value(state, cell, value, table.names)

    told = {
        side: in_words(refusal.details.get(side, table.cells.get(cell)))
        for side in ("theirs", "yours")
    }
    return explain(Refusal(refusal.code, what=screen.cell_name(cell, table.names), **told))

"""A form's way into the ledger, and back to the pad with an entry or a refusal."""

from flask import g, make_response, redirect, request
from flask_babel import gettext as _
from werkzeug import Response

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.db.models import Kind, Table
from companion.store.errors import Conflict, NotAllowed
from companion.store.groups.access import Visit
from companion.store.ledger import entries
from companion.store.ledger.sheet import read_sheet
from companion.web.http import errors
from companion.web.http.visits import url_at
from companion.web.pad.forms import EntryForm
from companion.web.pad.rendering import render_pad
from companion.web.pad.screen import screen_of


def enter(visit: Visit, form: EntryForm, kind: Kind, plan: entries.Plan) -> Response:
    entries.write(visit.table, visit.writer(), form.request_id, kind, plan)
    return back_to_pad(visit)


def back_to_pad(visit: Visit) -> Response:
    return redirect(url_at(visit, "tables.pad"), 303)


def refused(refusal: Refusal) -> Response:
    """The app's answer to any refusal. At a table it is the pad, with what was sent still there."""
    if not (visit := g.get("visit")):
        return errors.refused(refusal)
    message = explain_at(visit.table, refusal)
    if errors.is_api():
        return errors.refused(refusal, message)
    may_pass = isinstance(refusal, NotAllowed) or refusal.code == "abandoned"
    page = render_pad(visit, notice=message, may_pass=may_pass, filled=request.form)
    return make_response(page, errors.status_of(refusal))


def explain_at(table: Table, refusal: Refusal) -> str:
    """A clash is told with both values, in the game's own words."""
    if isinstance(refusal, Conflict):
        screen, cell = screen_of(table.rules), refusal.details["cell"]
        state = read_sheet(table).state
        theirs, yours = (
            _("nothing") if value is None else screen.cell_value(state, cell, value, table.names)
            for value in (refusal.details["theirs"], refusal.details["yours"])
        )
        what = screen.cell_name(cell, table.names)
        refusal = Conflict(refusal.code, what=what, theirs=theirs, yours=yours)
    return explain(refusal, table.names)

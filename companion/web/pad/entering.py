"""Recording a posted form as an entry, and answering with the pad or with a refusal."""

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

_LIVE_HEADER, _VERSION_HEADER = "X-Companion-Live", "X-Companion-Version"


def enter(visit: Visit, form: EntryForm, kind: Kind, plan: recording.Plan) -> Response:
    """Save the changes that `plan` returns for the game, and send the phone back to the score pad.

    Refuse if the players that the form is about have changed since it was filled in.
    """

    def for_the_same_players(state: TableState) -> Sequence[Change]:
        form.check_lineup(visit.table)
        return plan(state)

    recording.write(visit.table, visit.writer(), form.request_id, kind, for_the_same_players)
    return back_to_pad(visit)


def back_to_pad(visit: Visit) -> Response:
    """Redirect to the pad, or answer 204 with the table's version if the phone has a stream.

    Such a phone gets each new pad from its stream, and only needs to know which one to wait for.
    """
    if _LIVE_HEADER in request.headers:
        return Response(status=204, headers={_VERSION_HEADER: str(visit.table.version)})
    return redirect(url_at(visit, "tables.pad"), 303)


def refused(refusal: Refusal) -> Response:
    """Return the app's response to any refusal.

    At a table, outside the API, that is the pad with the reason and with the posted values kept.
    """
    if not (visit := g.get("visit")):
        return errors.refused(refusal)
    message = explain_at(visit.table, refusal)
    if errors.is_api():
        return errors.refused(refusal, message)
    is_temporary = isinstance(refusal, NotAllowed) or refusal.code == "abandoned"
    page = render_pad(
        visit,
        notice=message,
        is_temporary=is_temporary,
        early=refusal.code == "round_not_open",
        final=refusal.code == "players_changed",
        filled=request.form,
    )
    return make_response(page, errors.status_of(refusal))


def explain_at(table: Table, refusal: Refusal, names: Sequence[str] | None = None) -> str:
    """Return the sentence that explains a refusal to the players at this table.

    If it is a conflict over a stored move or score, the sentence names that and gives both values
    in the game's own words.
    """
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

"""Changing a table's setup, ending its game early, and setting up its next game."""

from typing import Any

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from companion.games import GAMES, RULES
from companion.games.refusal import Refusal
from companion.store.db.models import Table
from companion.store.errors import Conflict
from companion.store.groups.access.visits import Visit
from companion.store.ledger.history import listing
from companion.store.ledger.tables import changing, rematches
from companion.store.ledger.tables.table_changes import TableChanges
from companion.web.games import GAME_SCREENS
from companion.web.http.errors import status_of
from companion.web.http.visits import address_of, visit_of
from companion.web.pad.entering import back_to_pad, explain_at
from companion.web.pad.forms import EntryForm
from companion.web.pad.rendering import render_table
from companion.web.pad.respelling import respelled
from companion.web.pad.setup_form import SetupForm
from companion.web.pad.snapshot import read_table

pages = Blueprint("changes", __name__, url_prefix="/tables/<table_id>")


class EndForm(EntryForm):
    ended = BooleanField()


@pages.get("/change")
def show(table_id: str) -> str:
    """Show the form for changing a table's players, order and options."""
    return _render(visit_of(table_id), "change")


@pages.post("/change")
def change(table_id: str) -> ResponseReturnValue:
    """Save changes to a table's setup. If they are refused, show the form again with the reason."""
    visit = visit_of(table_id)
    device, form = visit.writer(), _form_of(visit.table).posted()
    wanted, seen = form.table_changes(sorted(form.filled_rows)), form.seen_setup()
    try:
        with respelled(visit.table, device, form, wanted, next_game=False) as meant:
            changing.change(visit.table, device, form.request_id, meant, seen=seen)
    except Refusal as refusal:
        shown = None if isinstance(refusal, Conflict) else form
        notice = explain_at(visit.table, refusal, wanted.players)
        return _render(visit, "change", shown, notice=notice, final=True), status_of(refusal)
    return back_to_pad(visit)


@pages.post("/end")
def end(table_id: str) -> ResponseReturnValue:
    """End the game early, or reopen it, as the form says."""
    visit, form = visit_of(table_id), EndForm.posted()
    changing.change(
        visit.table, visit.writer(), form.request_id, TableChanges(ended=form.ended.data)
    )
    return back_to_pad(visit)


@pages.get("/next")
def set_up_next(table_id: str) -> ResponseReturnValue:
    """Show the set-up form for the table's next game, or go to that game if it has started."""
    visit = visit_of(table_id)
    visit.writer()
    if visit.table.rematch:
        return redirect(address_of(visit, visit.table.rematch).url("tables.pad"), 303)
    rematches.check_rematch_allowed(visit.table)
    return _render(visit, "next")


@pages.post("/next")
def start_next(table_id: str) -> ResponseReturnValue:
    """Start the table's next game with the posted setup, and redirect to its pad."""
    visit = visit_of(table_id)
    device, form = visit.writer(), _form_of(visit.table).posted()
    wanted = form.table_changes(form.filled_rows)
    try:
        with respelled(visit.table, device, form, wanted, next_game=True) as meant:
            table, _ = rematches.start_next(visit.table, device, form.request_id, meant)
    except Refusal as refusal:
        notice = explain_at(visit.table, refusal, wanted.players)
        return _render(visit, "next", form, notice=notice), status_of(refusal)
    return redirect(address_of(visit, table).url("tables.pad"), 303)


def _form_of(table: Table) -> type[SetupForm]:
    """Return the class of the set-up form for the table's game."""
    return SetupForm if table.result_only else GAME_SCREENS[table.game].setup_form


def _render(visit: Visit, purpose: str, form: SetupForm | None = None, **context: Any) -> str:
    """Render the table's set-up form. `purpose` is "change" or "next"."""
    group, table, snapshot = visit.writer().group, visit.table, read_table(visit)
    form = form or _form_of(table).showing(table.setup)
    begun = purpose == "change" and RULES[table.rules].has_begun(snapshot.state.game_state)
    if not begun:
        form.offer_seats(GAMES[table.game].players[-1])
    folder = "pad" if table.result_only else snapshot.screen.templates
    return render_table(
        f"{folder}/setup.html",
        snapshot,
        purpose=purpose,
        game=table.game,
        form=form,
        begun=begun,
        regulars=listing.regulars(group),
        **context,
    )

"""Editing a game's date, time, place and note, leaving it out of statistics, and deleting it."""

from typing import Any

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField

from companion.games.game import Cell
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.cells import DAY, NOTE, PLACE, TIME
from companion.store.db.models import Table
from companion.store.errors import Conflict
from companion.store.groups.access import visits
from companion.store.groups.access.visits import Visit
from companion.store.ledger.tables import details
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.visits import visit_of
from companion.web.pad.entering import back_to_pad
from companion.web.pad.forms import EntryForm
from companion.web.pad.rendering import render_table
from companion.web.pad.snapshot import read_table

pages = Blueprint("details", __name__)
_FIELDS = {DAY: "day", TIME: "time", PLACE: "place", NOTE: "note"}


class DetailsForm(EntryForm):
    day, day_was = StringField(default=""), StringField(default="")
    time, time_was = StringField(default=""), StringField(default="")
    place, place_was = StringField(default=""), StringField(default="")
    note, note_was = StringField(default=""), StringField(default="")

    def by_cell(self, suffix: str = "") -> dict[Cell, str]:
        """Return the form's day, time, place and note, by the key that each is stored under.

        With the suffix "_was", return the values first shown instead of the typed ones.
        """
        return {cell: self[name + suffix].data or "" for cell, name in _FIELDS.items()}

    def catch_up(self, table: Table) -> None:
        """Put the saved value in every untouched field, and mark all saved values as seen."""
        for cell, stored in details.current(table).items():
            typed, seen = self[_FIELDS[cell]], self[f"{_FIELDS[cell]}_was"]
            if typed.data == seen.data:
                typed.data = stored
            seen.data = stored


class DeleteForm(EntryForm):
    deleted = BooleanField()


class IgnoreForm(EntryForm):
    ignored = BooleanField()


@pages.get("/tables/<table_id>/details")
def show(table_id: str) -> str:
    """Show the form for a game's date, time, place and note."""
    visit = visit_of(table_id)
    visit.writer()
    return _render(visit, DetailsForm.blank())


@pages.post("/tables/<table_id>/details")
def describe(table_id: str) -> ResponseReturnValue:
    """Save a game's date, time, place and note. If that is refused, show the form again."""
    visit, form = visit_of(table_id), DetailsForm.posted()
    device = visit.writer()
    try:
        details.describe(visit.table, device, form.request_id, form.by_cell("_was"), form.by_cell())
    except Refusal as refusal:
        page = _render(visit, form, isinstance(refusal, Conflict), notice=explain(refusal))
        return page, status_of(refusal)
    return back_to_pad(visit)


@pages.get("/tables/<table_id>/manage")
def manage(table_id: str) -> str:
    """Offer to leave the game out of the statistics, and to a host, to move or delete it."""
    visit = visit_of(table_id)
    return render_table("pages/manage.html", read_table(visit), host=visit.writer().host)


@pages.post("/tables/<table_id>/ignore")
def ignore(table_id: str) -> ResponseReturnValue:
    """Leave the game out of the statistics, or count it again, as the form says."""
    visit, form = visit_of(table_id), IgnoreForm.posted()
    details.set_ignored(visit.table, visit.writer(), form.request_id, form.ignored.data)
    return back_to_pad(visit)


@pages.post("/tables/<table_id>/delete")
def delete(table_id: str) -> ResponseReturnValue:
    """Delete the game, or bring it back, as the form says. Only a host may."""
    visit, form = visits.as_host(phone.token(), table_id), DeleteForm.posted()
    details.set_deleted(visit.table, visit.host(), form.request_id, form.deleted.data)
    if form.deleted.data:
        return redirect(url_for("history.games", group_id=visit.table.group_id, deleted=1), 303)
    return back_to_pad(visit)


def _render(visit: Visit, form: DetailsForm, catch_up: bool = True, **context: Any) -> str:
    """Render the details form. With `catch_up`, first refresh it from what is saved."""
    if catch_up:
        form.catch_up(visit.table)
    return render_table("pages/details.html", read_table(visit), form=form, **context)

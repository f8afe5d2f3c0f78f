"""A game's date, place and note, and deleting it."""

from typing import Any

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField

from companion.games.game import Cell
from companion.games.refusal import Refusal
from companion.history import bgstats
from companion.history.stored import past_game
from companion.store import access, details
from companion.store.access import Visit
from companion.store.cells import DAY, NOTE, PLACE
from companion.store.errors import Conflict
from companion.store.models import Table
from companion.web import phone
from companion.web.explain import explain, status_of
from companion.web.forms import EntryForm
from companion.web.page import render_table, url_at, visit_of

pages = Blueprint("details", __name__)
_FIELDS = {DAY: "day", PLACE: "place", NOTE: "note"}


class DetailsForm(EntryForm):
    day, day_was = StringField(default=""), StringField(default="")
    place, place_was = StringField(default=""), StringField(default="")
    note, note_was = StringField(default=""), StringField(default="")

    def by_cell(self, suffix: str = "") -> dict[Cell, str]:
        return {cell: self[name + suffix].data or "" for cell, name in _FIELDS.items()}

    def catch_up(self, table: Table) -> None:
        """Show what is saved in every field that was not touched."""
        for cell, stored in details.of(table).items():
            typed, seen = self[_FIELDS[cell]], self[f"{_FIELDS[cell]}_was"]
            if typed.data == seen.data:
                typed.data = stored
            seen.data = stored


class DeleteForm(EntryForm):
    deleted = BooleanField()


@pages.app_template_global()
def bgstats_link(table: Table) -> str:
    return bgstats.send_link(past_game(table))


@pages.get("/tables/<table_id>/details")
def show(table_id: str) -> str:
    visit = visit_of(table_id)
    visit.writer()
    return _render(visit, DetailsForm.blank())


@pages.post("/tables/<table_id>/details")
def describe(table_id: str) -> ResponseReturnValue:
    visit, form = visit_of(table_id), DetailsForm.posted()
    device = visit.writer()
    try:
        details.describe(visit.table, device, form.request_id, form.by_cell("_was"), form.by_cell())
    except Refusal as refusal:
        notice = explain(refusal)
        return _render(visit, form, isinstance(refusal, Conflict), notice=notice), status_of(
            refusal
        )
    return redirect(url_at(visit, "tables.pad"), 303)


@pages.post("/tables/<table_id>/delete")
def delete(table_id: str) -> ResponseReturnValue:
    visit, form = access.hosts_visit(phone.token(), table_id), DeleteForm.posted()
    details.set_deleted(visit.table, visit.host(), form.request_id, form.deleted.data)
    if form.deleted.data:
        return redirect(url_for("history.games", group_id=visit.table.group_id, deleted=1), 303)
    return redirect(url_at(visit, "tables.pad"), 303)


def _render(visit: Visit, form: DetailsForm, catch_up: bool = True, **context: Any) -> str:
    if catch_up:
        form.catch_up(visit.table)
    return render_table("table/details.html", visit, form=form, **context)

"""Running an evening: its invitation, its draws, its clock and its number of sittings."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import BooleanField, StringField

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.evenings import evening_state, evenings, seats, sittings
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, count_field, id_field
from companion.web.pad.forms import EntryForm
from companion.web.pad.setup_form import typed_count
from companion.web.pages.evenings.rendering import (
    host_visit,
    invitation,
    render,
    render_main,
    run,
    visit_of,
)

pages = Blueprint("hosting", __name__, url_prefix="/evenings/<evening_id>")


class SwapForm(EntryForm):
    one, other = id_field(), id_field()


class DrawAgainForm(EntryForm):
    sitting = count_field()


class LengthForm(Form):
    sittings = count_field()


class ClockForm(Form):
    minutes = StringField(default="")

    @property
    def chosen_minutes(self) -> int | None:
        """The minutes that were typed, or None for no clock."""
        return typed_count(self.minutes) if (self.minutes.data or "").strip() else None


class WallForm(Form):
    wall_invites = BooleanField()


@pages.get("/invite")
def invite(evening_id: str) -> str:
    """Show the evening's QR code to a host or a listed player. Only a host gets the wall's link."""
    visit = visit_of(evening_id)
    if not visit.may_invite(evening_state.read(visit.evening).names):
        visit.host()
    return render("invite.html", visit, **invitation(visit.evening))


@pages.post("/wall")
def set_wall(evening_id: str) -> ResponseReturnValue:
    """Choose whether the wall display shows the QR code."""
    visit, invites = host_visit(evening_id), WallForm.posted().wall_invites.data
    back = url_for(".invite", evening_id=evening_id, _anchor="on-the-wall")
    return run(visit, lambda: evenings.set_wall_invites(visit.evening, invites), back)


@pages.post("/sittings")
def draw(evening_id: str) -> ResponseReturnValue:
    """Draw the tables for the evening's next sitting."""
    visit, form = host_visit(evening_id), EntryForm.posted()
    return run(visit, lambda: sittings.draw_next(visit.evening, form.request_id))


@pages.post("/draw-again")
def draw_again(evening_id: str) -> ResponseReturnValue:
    """Draw new tables for the evening's latest sitting."""
    visit, form = host_visit(evening_id), DrawAgainForm.posted()
    sitting = form.sitting.data or 0
    return run(visit, lambda: sittings.draw_again(visit.evening, form.request_id, sitting))


@pages.post("/swap")
def swap(evening_id: str) -> ResponseReturnValue:
    """Swap the places of two players in the evening's latest draw."""
    visit, form = host_visit(evening_id), SwapForm.posted()
    two = form.one.data or "", form.other.data or ""
    return run(visit, lambda: seats.swap(visit.evening, visit.host(), form.request_id, *two))


@pages.post("/length")
def set_length(evening_id: str) -> ResponseReturnValue:
    """Change how many sittings the evening has."""
    visit, wanted = host_visit(evening_id), LengthForm.posted().sittings.data or 0
    return run(visit, lambda: evenings.set_sittings(visit.evening, wanted))


@pages.post("/clock")
def set_clock(evening_id: str) -> ResponseReturnValue:
    """Set, restart or remove the clock of the evening's sittings."""
    visit, minutes = host_visit(evening_id), ClockForm.posted().chosen_minutes
    return run(visit, lambda: evenings.set_clock(visit.evening, minutes))


@pages.get("/call-off")
def ask_to_call_off(evening_id: str) -> str:
    return render("call_off.html", host_visit(evening_id))


@pages.post("/call-off")
def call_off(evening_id: str) -> ResponseReturnValue:
    """Call the evening off, and redirect to Home."""
    visit = host_visit(evening_id)
    home = url_for("home.home", group=visit.evening.group_id)
    try:
        evenings.call_off(visit.evening)
    except Refusal as refusal:
        return render_main(visit, notice=explain(refusal)), status_of(refusal)
    flash(_("The evening was called off."))
    return redirect(home, 303)

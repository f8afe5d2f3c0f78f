"""Running an evening: its invitation, who is present, its draws and its number of sittings."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import BooleanField

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.evenings import attendance, evenings, sittings
from companion.store.evenings.access import Visit
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, NameForm, count_field, id_field
from companion.web.pad.forms import EntryForm
from companion.web.pages.evenings.views import invitation, render, visit_of

pages = Blueprint("hosting", __name__, url_prefix="/evenings/<evening_id>")
_SHOW, _PLAYERS = ("show.html", "evenings.show"), ("players.html", "hosting.players")


class PresenceForm(Form):
    player = id_field()
    present = BooleanField()


class SwapForm(EntryForm):
    one, other = id_field(), id_field()


class DrawAgainForm(EntryForm):
    sitting = count_field()


class LengthForm(Form):
    sittings = count_field()


@pages.get("/invite")
def invite(evening_id: str) -> str:
    """Show the host the evening's QR code and links."""
    visit = _host_visit(evening_id)
    return render("invite.html", visit, **invitation(visit))


@pages.get("/players")
def players(evening_id: str) -> str:
    """Show the host the evening's players, and who is present."""
    return render("players.html", _host_visit(evening_id))


@pages.post("/players")
def add_player(evening_id: str) -> ResponseReturnValue:
    visit, name = _host_visit(evening_id), NameForm.posted().name.data or ""
    return _run_and_redirect(visit, lambda: attendance.add(visit.evening, name), _PLAYERS)


@pages.post("/presence")
def set_presence(evening_id: str) -> ResponseReturnValue:
    """Let the host mark a player as present or away."""
    visit, form = _host_visit(evening_id), PresenceForm.posted()
    presence = form.player.data or "", form.present.data
    return _run_and_redirect(
        visit,
        lambda: attendance.set_present(visit.evening, *presence),
        _PLAYERS,
        f"player-{presence[0]}",
    )


@pages.post("/own-presence")
def set_own_presence(evening_id: str) -> ResponseReturnValue:
    """Mark this phone's own player as present or away. The phone need not be a host's."""
    visit, form = visit_of(evening_id), PresenceForm.posted()
    presence = (visit.device and visit.device.player_id) or "", form.present.data
    return _run_and_redirect(visit, lambda: attendance.set_present(visit.evening, *presence))


@pages.post("/sittings")
def draw(evening_id: str) -> ResponseReturnValue:
    """Draw the tables for the evening's next sitting."""
    visit, form = _host_visit(evening_id), EntryForm.posted()
    return _run_and_redirect(visit, lambda: sittings.draw_next(visit.evening, form.request_id))


@pages.post("/draw-again")
def draw_again(evening_id: str) -> ResponseReturnValue:
    """Draw new tables for the evening's latest sitting."""
    visit, form = _host_visit(evening_id), DrawAgainForm.posted()
    sitting = form.sitting.data or 0
    return _run_and_redirect(
        visit, lambda: sittings.draw_again(visit.evening, form.request_id, sitting)
    )


@pages.post("/swap")
def swap(evening_id: str) -> ResponseReturnValue:
    """Swap the places of two players in the evening's latest draw."""
    visit, form = _host_visit(evening_id), SwapForm.posted()
    two = form.one.data or "", form.other.data or ""
    return _run_and_redirect(
        visit, lambda: sittings.swap(visit.evening, visit.host(), form.request_id, *two)
    )


@pages.post("/length")
def set_length(evening_id: str) -> ResponseReturnValue:
    """Change how many sittings the evening has."""
    visit, wanted = _host_visit(evening_id), LengthForm.posted().sittings.data or 0
    return _run_and_redirect(visit, lambda: evenings.set_sittings(visit.evening, wanted))


@pages.post("/call-off")
def call_off(evening_id: str) -> ResponseReturnValue:
    """Call the evening off, and redirect to Home."""
    visit = _host_visit(evening_id)
    home = url_for("home.home", group=visit.evening.group_id)
    try:
        evenings.call_off(visit.evening)
    except Refusal as refusal:
        return render("show.html", visit, notice=explain(refusal)), status_of(refusal)
    flash(_("The evening was called off."))
    return redirect(home, 303)


def _host_visit(evening_id: str) -> Visit:
    """Return the game evening and this phone's device, or refuse if the phone is not a host."""
    (visit := visit_of(evening_id)).host()
    return visit


def _run_and_redirect(
    visit: Visit,
    action: Callable[[], object],
    page: tuple[str, str] = _SHOW,
    anchor: str | None = None,
) -> ResponseReturnValue:
    """Run the action and redirect to `page`, or render that page with the action's refusal.

    `page` is a pair of a template and an endpoint.
    """
    template, endpoint = page
    try:
        action()
    except Refusal as refusal:
        return render(template, visit, notice=explain(refusal)), status_of(refusal)
    return redirect(url_for(endpoint, evening_id=visit.evening.id, _anchor=anchor), 303)

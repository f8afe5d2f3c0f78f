"""Running an evening: the invitation, who is here, the draws and its length."""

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
    visit = _hosts_visit(evening_id)
    return render("invite.html", visit, **invitation(visit))


@pages.get("/players")
def players(evening_id: str) -> str:
    return render("players.html", _hosts_visit(evening_id))


@pages.post("/players")
def add_player(evening_id: str) -> ResponseReturnValue:
    visit, name = _hosts_visit(evening_id), NameForm.posted().name.data or ""
    return _do(visit, lambda: attendance.add(visit.evening, name), _PLAYERS)


@pages.post("/presence")
def set_presence(evening_id: str) -> ResponseReturnValue:
    visit, form = _hosts_visit(evening_id), PresenceForm.posted()
    wish = form.player.data or "", form.present.data
    return _do(
        visit, lambda: attendance.set_present(visit.evening, *wish), _PLAYERS, f"player-{wish[0]}"
    )


@pages.post("/own-presence")
def set_own_presence(evening_id: str) -> ResponseReturnValue:
    """For any phone that knows its player."""
    visit, form = visit_of(evening_id), PresenceForm.posted()
    wish = (visit.device and visit.device.player_id) or "", form.present.data
    return _do(visit, lambda: attendance.set_present(visit.evening, *wish))


@pages.post("/sittings")
def draw(evening_id: str) -> ResponseReturnValue:
    visit, form = _hosts_visit(evening_id), EntryForm.posted()
    return _do(visit, lambda: sittings.draw_next(visit.evening, form.request_id))


@pages.post("/draw-again")
def draw_again(evening_id: str) -> ResponseReturnValue:
    visit, form = _hosts_visit(evening_id), DrawAgainForm.posted()
    sitting = form.sitting.data or 0
    return _do(visit, lambda: sittings.draw_again(visit.evening, form.request_id, sitting))


@pages.post("/swap")
def swap(evening_id: str) -> ResponseReturnValue:
    visit, form = _hosts_visit(evening_id), SwapForm.posted()
    two = form.one.data or "", form.other.data or ""
    return _do(visit, lambda: sittings.swap(visit.evening, visit.host(), form.request_id, *two))


@pages.post("/length")
def set_length(evening_id: str) -> ResponseReturnValue:
    visit, wanted = _hosts_visit(evening_id), LengthForm.posted().sittings.data or 0
    return _do(visit, lambda: evenings.set_sittings(visit.evening, wanted))


@pages.post("/call-off")
def call_off(evening_id: str) -> ResponseReturnValue:
    visit = _hosts_visit(evening_id)
    home = url_for("home.home", group=visit.evening.group_id)
    try:
        evenings.call_off(visit.evening)
    except Refusal as refusal:
        return render("show.html", visit, notice=explain(refusal)), status_of(refusal)
    flash(_("The evening was called off."))
    return redirect(home, 303)


def _hosts_visit(evening_id: str) -> Visit:
    (visit := visit_of(evening_id)).host()
    return visit


def _do(
    visit: Visit,
    action: Callable[[], object],
    page: tuple[str, str] = _SHOW,
    anchor: str | None = None,
) -> ResponseReturnValue:
    """Then back to that page, or there with the refusal."""
    template, endpoint = page
    try:
        action()
    except Refusal as refusal:
        return render(template, visit, notice=explain(refusal)), status_of(refusal)
    return redirect(url_for(endpoint, evening_id=visit.evening.id, _anchor=anchor), 303)

"""The evening's list: adding, changing and removing players, and seating latecomers."""

from functools import partial
from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField

from companion.store.errors import NotFound
from companion.store.evenings import arrivals, attendance, evening_state, seats
from companion.store.evenings.access import Visit
from companion.store.groups.access.roles import require_member
from companion.web.http import phone
from companion.web.http.forms import Form, NameForm, id_field
from companion.web.pad.setup_form import typed_count
from companion.web.pages.evenings.arriving import WhoForm
from companion.web.pages.evenings.rendering import host_visit, render, run, visit_of

pages = Blueprint("who_is_here", __name__, url_prefix="/evenings/<evening_id>")


class PresenceForm(Form):
    player = id_field()
    present = BooleanField()


class FixedForm(Form):
    table = StringField(default="")


class SeatForm(Form):
    player, table = id_field(), id_field()


@pages.get("/players")
def players(evening_id: str) -> str:
    """Show the host the evening's players, and who is present."""
    return _render_list(host_visit(evening_id))


@pages.post("/players")
def add(evening_id: str) -> ResponseReturnValue:
    visit, name = host_visit(evening_id), NameForm.posted().name.data or ""
    return run(visit, lambda: attendance.add(visit.evening, name), _list_url(visit), _render_list)


@pages.post("/presence")
def set_presence(evening_id: str) -> ResponseReturnValue:
    """Let the host mark a player as present or away."""
    visit, form = host_visit(evening_id), PresenceForm.posted()
    player_id = form.player.data or ""
    action = partial(attendance.set_present, visit.evening, player_id, form.present.data)
    return run(visit, action, _list_url(visit, player_id), _render_list)


@pages.post("/own-presence")
def set_own_presence(evening_id: str) -> ResponseReturnValue:
    """Mark this phone's own player as present or away. The phone need not be a host's."""
    visit, form = visit_of(evening_id), PresenceForm.posted()
    presence = (visit.device and visit.device.player_id) or "", form.present.data
    return run(visit, lambda: attendance.set_present(visit.evening, *presence))


@pages.post("/seat")
def seat_latecomer(evening_id: str) -> ResponseReturnValue:
    """Seat a latecomer at a table that has not begun. Only a host may seat somebody else."""
    visit, form = visit_of(evening_id), SeatForm.posted()
    device, player_id = (
        require_member(phone.token(), visit.evening.group_id),
        form.player.data or "",
    )
    if player_id != device.player_id:
        visit.host()
    return run(
        visit,
        partial(seats.seat_latecomer, visit.evening, device, player_id, form.table.data or ""),
    )


@pages.get("/players/<player_id>")
def player(evening_id: str, player_id: str) -> str:
    """Show the host what they can change about one player of the evening."""
    return _render_player(player_id, host_visit(evening_id))


@pages.post("/players/<player_id>/name")
def rename(evening_id: str, player_id: str) -> ResponseReturnValue:
    visit, form = host_visit(evening_id), WhoForm.posted()
    action = partial(arrivals.rename, visit.evening, player_id, form.name.data or "", form.answer)
    return run(visit, action, _list_url(visit, player_id), partial(_render_player, player_id))


@pages.post("/players/<player_id>/table")
def fix_table(evening_id: str, player_id: str) -> ResponseReturnValue:
    """Keep a player at one table in every later draw, or free them if no number was typed."""
    visit, field = host_visit(evening_id), FixedForm.posted().table
    number = typed_count(field) if (field.data or "").strip() else None
    action = partial(attendance.fix_tables, visit.evening, {player_id: number})
    return run(visit, action, _list_url(visit, player_id), partial(_render_player, player_id))


@pages.post("/players/<player_id>/remove")
def remove(evening_id: str, player_id: str) -> ResponseReturnValue:
    visit = host_visit(evening_id)
    action = partial(arrivals.remove, visit.evening, visit.host(), player_id)
    return run(visit, action, _list_url(visit), partial(_render_player, player_id))


def _list_url(visit: Visit, player_id: str = "") -> str:
    anchor = f"player-{player_id}" if player_id else None
    return url_for(".players", evening_id=visit.evening.id, _anchor=anchor)


def _render_list(visit: Visit, **context: Any) -> str:
    return render(
        "players.html", visit, with_a_phone=attendance.with_a_phone(visit.evening), **context
    )


def _render_player(player_id: str, visit: Visit, **context: Any) -> str:
    if player_id not in evening_state.read(visit.evening).listed:
        raise NotFound("no_such_player")
    return render("player.html", visit, player_id=player_id, **context)

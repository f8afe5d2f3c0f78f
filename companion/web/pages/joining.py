"""Inviting phones to a table, and taking a seat."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import HiddenField

from companion.messages.refusals import explain
from companion.store.db.models import Table
from companion.store.errors import Conflict
from companion.store.groups import rematch_chains
from companion.store.groups.access import invitations, roles
from companion.store.ledger.invitations import renewing, seating
from companion.store.ledger.tables import starting
from companion.web.http import links, phone
from companion.web.http.forms import Form, count_field
from companion.web.http.visits import url_at, visit_of
from companion.web.pad.rendering import render_table
from companion.web.pad.snapshot import read_table

pages = Blueprint("joining", __name__)


class JoinForm(Form):
    seat = count_field()
    line_up = HiddenField(default="")

    @property
    def choice(self) -> seating.Choice:
        """The seat that was tapped, and the players that the page showed."""
        return seating.Choice(self.seat.data or 0, (self.line_up.data or "").split())


@pages.get("/tables/<table_id>/invite")
def invite(table_id: str) -> str:
    """Show a table's QR code, its code and its links."""
    visit = visit_of(table_id)
    device = visit.writer()
    join_url = links.shared_link("joining.join", visit.table.join_token)
    return render_table(
        "pages/invite.html",
        read_table(visit),
        host=device.host,
        seatless=device.player_id is None,
        code=visit.table.code,
        seats=visit.table.seats,
        site_url=links.site_url(),
        join_url=join_url,
        watch_url=links.shared_link("tables.pad", visit.table.watch_token),
        qr=links.phones_can_reach(join_url) and links.qr_svg(join_url),
        seated=_seated(visit.table),
        expired=invitations.invitation_expired(visit.table),
    )


@pages.post("/tables/<table_id>/renew")
def renew(table_id: str) -> Response:
    """Replace a table's links and codes with new ones. Only a host may."""
    visit = visit_of(table_id)
    renewing.renew_table(visit.host(), visit.table)
    return redirect(url_at(visit, ".invite"), 303)


@pages.get("/join/<token>")
def join(token: str, notice: str | None = None) -> str:
    """Show an invited phone the seats of the table, or of its latest rematch."""
    return _render_seats(
        rematch_chains.latest(invitations.table_to_join(token, phone.token())), notice
    )


@pages.post("/join/<token>")
def take_seat(token: str) -> ResponseReturnValue:
    """Let an invited phone into the group, in the seat that it tapped."""
    try:
        return _go_to(seating.join(token, phone.token(), JoinForm.posted().choice))
    except Conflict as refusal:
        return join(token, explain(refusal)), 409


@pages.get("/tables/<table_id>/seat")
def choose_seat(table_id: str, notice: str | None = None) -> str:
    """Show a table's seats to a phone that is already in the group."""
    table, _ = seating.table_to_sit_at(table_id, phone.token())
    return _render_seats(table, notice, back=url_for("tables.pad", table_id=table.id))


@pages.post("/tables/<table_id>/seat")
def sit_down(table_id: str) -> ResponseReturnValue:
    """Give a phone that is already in the group the seat that it tapped."""
    try:
        table = seating.take_seat(table_id, phone.token(), JoinForm.posted().choice)
    except Conflict as refusal:
        return choose_seat(table_id, explain(refusal)), 409
    return _go_to(table, ".invite" if "inviting" in request.args else "tables.pad")


def _render_seats(table: Table, notice: str | None, back: str | None = None) -> str:
    device = roles.device_in(table.group_id, phone.token())
    return render_template(
        "pages/join.html",
        table=table,
        seated=_seated(table),
        own=device and device.player_id,
        notice=notice,
        back=back,
    )


def _go_to(table: Table, endpoint: str = "tables.pad") -> Response:
    """Make the table's group the phone's current one, and redirect to a page of the table."""
    phone.switch_to(table.group_id)
    return redirect(url_for(endpoint, table_id=table.id), 303)


def _seated(table: Table) -> set[str | None]:
    """Return the ids of the players who have a phone at this table."""
    return {device.player_id for device in starting.admitted(table)}

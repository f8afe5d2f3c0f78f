"""Inviting phones to a table, and taking a seat."""

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from companion.store.db.models import Table
from companion.store.groups import access
from companion.store.ledger import renewing, tables
from companion.web.http import links, phone
from companion.web.http.forms import Form, count_field
from companion.web.http.visits import url_at, visit_of
from companion.web.pad.rendering import render_table
from companion.web.pad.snapshot import read_table

pages = Blueprint("joining", __name__)


class JoinForm(Form):
    seat = count_field()


@pages.get("/tables/<table_id>/invite")
def invite(table_id: str) -> str:
    visit = visit_of(table_id)
    device = visit.writer()
    join_url = links.shared_link("joining.join", visit.table.join_token)
    return render_table(
        "pages/invite.html",
        read_table(visit),
        host=device.host,
        code=visit.table.code,
        seats=visit.table.seats,
        site_url=links.site_url(),
        join_url=join_url,
        watch_url=links.shared_link("tables.pad", visit.table.watch_token),
        qr=links.phones_can_reach(join_url) and links.qr_svg(join_url),
        seated=_seated(visit.table),
        expired=access.invitation_expired(visit.table),
    )


@pages.post("/tables/<table_id>/renew")
def renew(table_id: str) -> Response:
    visit = visit_of(table_id)
    renewing.renew_table(visit.host(), visit.table)
    return redirect(url_at(visit, ".invite"), 303)


@pages.get("/join/<token>")
def join(token: str) -> str:
    *_, table = access.invited_to(token, phone.token()).and_rematches()
    device = access.device_in(table.group_id, phone.token())
    return render_template(
        "pages/join.html", table=table, seated=_seated(table), own=device and device.player_id
    )


@pages.post("/join/<token>")
def take_seat(token: str) -> Response:
    invited_to, form = access.invited_to(token, phone.token()), JoinForm.posted()
    table = tables.take_seat(invited_to, phone.token(), form.seat.data or 0)
    phone.switch_to(table.group_id)
    return redirect(url_for("tables.pad", table_id=table.id), 303)


def _seated(table: Table) -> set[str | None]:
    """The players who have a phone at this table."""
    return {device.player_id for device in tables.admitted(table)}

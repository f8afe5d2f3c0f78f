"""The home page: a group's open and latest games, and joining by code."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import StringField

from companion.games import shapes
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.db.models import Device, Evening, Table
from companion.store.db.session import is_up
from companion.store.errors import NotFound
from companion.store.evenings import access as evening_access
from companion.store.evenings import evenings
from companion.store.groups import recovery
from companion.store.groups.access import invitations, roles
from companion.store.ledger.history import listing
from companion.web.http import limits, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form

pages = Blueprint("home", __name__)
LATEST_GAMES = 5


class CodeForm(Form):
    code = StringField(default="")

    @property
    def tidy_code(self) -> str:
        """The typed code in upper case, with only its letters and digits."""
        typed = shapes.text(self.code.data or "", "code")
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


@pages.get("/")
def home() -> str:
    return _render()


@pages.post("/")
def enter_code() -> ResponseReturnValue:
    """Redirect to the table or evening whose code was typed. Wrong codes are rate-limited."""
    form = CodeForm.posted()
    try:
        limits.check("wrong_codes", limits.address())
        return redirect(_url_for_code(form.tidy_code), 303)
    except Refusal as refusal:
        if isinstance(refusal, NotFound):
            limits.count("wrong_codes", limits.address())
        return _render(code=form.code.data, code_error=explain(refusal)), status_of(refusal)


def _url_for_code(code: str) -> str:
    """Return the URL for joining or watching that a typed code stands for, or refuse."""
    evening = evening_access.with_code(code, phone.token())
    found = evening or invitations.table_with_code(code, phone.token())
    if found.watch_code == code:
        return url_for("evenings.wall" if evening else "tables.pad", token=found.watch_token)
    return url_for("arriving.join" if evening else "joining.join", token=found.join_token)


@pages.get("/healthz")
def healthz() -> ResponseReturnValue:
    """Answer a health check: 200 if the database is up, or else 503."""
    return {"ok": True} if is_up() else ({"ok": False}, 503)


def to_home(group_id: str) -> Response:
    """Make this group the phone's current one, and redirect to its Home."""
    phone.switch_to(group_id)
    return redirect(url_for("home.home", group=group_id), 303)


def open_games(device: Device, under_way: Sequence[Evening]) -> list[Table]:
    """Return the open games that Home lists. Of an evening's tables, that is only one's own."""
    return [
        table
        for table in listing.open_tables(device.group_id)
        if table.evening not in under_way
        or (table.sitting and device.player_id in table.player_ids)
    ]


def _render(**context: Any) -> str:
    """Render Home, with the games of the phone's current group if it has one."""
    if not (device := phone.current_device(request.args.get("group"))):
        return render_template("pages/home.html", for_group=None, **context)
    group, under_way = device.group, evenings.under_way(device.group_id)
    playing = open_games(device, under_way)
    unanswered = device.host and recovery.is_unanswered(group)
    return render_template(
        "pages/home.html",
        device=device,
        for_group=group.id,
        evenings=under_way,
        playing=playing,
        seatless=[t for t in playing if not (device.player_id and roles.may_write(device, t))],
        past=listing.past_tables(group.id, listing.Filter(), LATEST_GAMES),
        offer_recovery=unanswered and listing.some_finished(group.id, 1),
        **context,
    )

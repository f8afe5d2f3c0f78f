"""The home page: a group's open and latest games, and joining by code."""

import unicodedata
from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from companion.games import shapes
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.errors import NotFound
from companion.store.groups import access
from companion.store.ledger import listing
from companion.web.http import limits, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form

pages = Blueprint("home", __name__)
_LATEST_GAMES = 5


class CodeForm(Form):
    code = StringField(default="")

    @property
    def tidy_code(self) -> str:
        typed = shapes.text(self.code.data or "", "code")
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


@pages.get("/")
def home() -> str:
    return _render()


@pages.post("/")
def enter_code() -> ResponseReturnValue:
    form = CodeForm.posted()
    try:
        limits.check("wrong_codes", limits.address())
        table = access.table_with_code(form.tidy_code, phone.token())
    except Refusal as refusal:
        if isinstance(refusal, NotFound):
            limits.count("wrong_codes", limits.address())
        return _render(code=form.code.data, code_error=explain(refusal)), status_of(refusal)
    if table.watch_code == form.tidy_code:
        return redirect(url_for("tables.pad", token=table.watch_token), 303)
    return redirect(url_for("joining.join", token=table.join_token), 303)


@pages.get("/healthz")
def healthz() -> ResponseReturnValue:
    return {"ok": True}


def _render(**context: Any) -> str:
    if not (device := phone.current_device()):
        return render_template("pages/home.html", **context)
    return render_template(
        "pages/home.html",
        device=device,
        playing=listing.open_tables(device.group_id),
        past=listing.past_tables(device.group_id, listing.Filter(), _LATEST_GAMES),
        **context,
    )

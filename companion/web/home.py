"""The home page: a group's open and past games, and joining by code."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.refusal import Refusal
from companion.store import access, groups
from companion.store.errors import NotFound
from companion.store.models import Table
from companion.store.sheet import read_sheet
from companion.web import limits, phone
from companion.web.explain import explain, status_of
from companion.web.forms import CodeForm
from companion.web.screens import SCREENS

pages = Blueprint("home", __name__)
_GAMES_A_PAGE = 20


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
    return redirect(url_for("joining.join", token=table.join_token), 303)


@pages.get("/healthz")
def healthz() -> ResponseReturnValue:
    return {"ok": True}


def _totals(table: Table) -> Sequence[float | None]:
    return [result.total for result in table.results] or read_sheet(table).standings.totals


def _render(**context: Any) -> str:
    if not (device := phone.current_device()):
        return render_template("home.html", **context)
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    past = groups.past_tables(device.group_id, _GAMES_A_PAGE + 1, (page - 1) * _GAMES_A_PAGE)
    return render_template(
        "home.html",
        device=device,
        playing=groups.open_tables(device.group_id),
        past=past[:_GAMES_A_PAGE],
        page=page,
        more=len(past) > _GAMES_A_PAGE,
        screens=SCREENS,
        totals=_totals,
        **context,
    )

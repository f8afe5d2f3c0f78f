"""Starting a new game, of any kind."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games import FRONT_DOOR, GAMES
from companion.games.refusal import Refusal
from companion.store import access, players, tables
from companion.store.models import Device
from companion.web import limits, phone
from companion.web.explain import explain, status_of
from companion.web.screens import GAME_SCREENS
from companion.web.setup_form import SetupForm

pages = Blueprint("setup", __name__)
_NEW_GAME = f"/new/<any({', '.join(GAMES)}):game>"


@pages.get("/new")
@pages.get(_NEW_GAME)
def new_game(game: str = FRONT_DOOR) -> str:
    device = None if request.args.get("group") == "new" else phone.current_device()
    form = GAME_SCREENS[game].setup_form.blank(group=device.group_id if device else "")
    return _render(game, form, device)


@pages.post("/new")
@pages.post(_NEW_GAME)
def start_game(game: str = FRONT_DOOR) -> ResponseReturnValue:
    form = GAME_SCREENS[game].setup_form.posted()
    device = access.member(phone.token(), form.group.data) if form.group.data else None
    try:
        limits.take("new_tables", device.group_id if device else None)
        table = tables.start(form.setup(game), phone.token(), device, form.request_id)
    except Refusal as refusal:
        return _render(game, form, device, explain(refusal)), status_of(refusal)
    phone.switch_to(table.group_id)
    return redirect(url_for("tables.pad", table_id=table.id), 303)


def _render(game: str, form: SetupForm, device: Device | None, notice: str | None = None) -> str:
    form.offer_seats(GAMES[game].players[-1])
    return render_template(
        GAME_SCREENS[game].setup_template,
        game=game,
        form=form,
        regulars=players.regulars(device.group) if device else [],
        notice=notice,
    )

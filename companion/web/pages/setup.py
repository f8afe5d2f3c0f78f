"""Starting a new game, of any kind."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.db.models import Device
from companion.store.groups import founding
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.ledger.tables import starting
from companion.web.games import GAME_SCREENS
from companion.web.http import limits, phone
from companion.web.http.errors import status_of
from companion.web.pad.setup_form import SetupForm

pages = Blueprint("setup", __name__)
_NEW_GAME = f"/new/<any({', '.join(GAMES)}):game>"


@pages.get("/new")
@pages.get(_NEW_GAME)
def new_game(game: str = DEFAULT_GAME) -> str:
    """Show the set-up form for a new game."""
    device = group_meant(request.args.get("group"))
    if not device:
        founding.check_open()
    form = GAME_SCREENS[game].setup_form.blank(group=device.group_id if device else "")
    return _render(game, form, device)


@pages.post("/new")
@pages.post(_NEW_GAME)
def start_game(game: str = DEFAULT_GAME) -> ResponseReturnValue:
    """Start a table and redirect to its pad. If that is refused, show the form with the reason."""
    form = GAME_SCREENS[game].setup_form.posted()
    device = group_meant(form.group.data) if form.group.data else None
    try:
        limits.check_and_count("new_tables", device.group_id if device else None)
        setup, names = form.setup(game), form.players()
        table = starting.start(setup, names, phone.token(), device, form.request_id)
    except Refusal as refusal:
        return _render(game, form, device, explain(refusal, form.players())), status_of(refusal)
    phone.switch_to(table.group_id)
    return redirect(url_for("tables.pad", table_id=table.id), 303)


def group_meant(group_id: str | None) -> Device | None:
    """Return this phone's device in the group that a new game goes to, or None for a new group.

    Without a `group_id`, that is a group that the phone hosts, and not a friend's. A friend's group
    is used only if the phone hosts none and the server is invite-only.
    """
    if group_id == "new":
        return None
    if group_id:
        return roles.require_member_after_merges(phone.token(), group_id)
    known = [phone.current_device(), *roles.devices_of(phone.token())]
    own = next((device for device in known if device and device.host), None)
    return own or (None if founding.is_open() else known[0])


def _render(game: str, form: SetupForm, device: Device | None, notice: str | None = None) -> str:
    """Render the set-up form for a new game."""
    form.offer_seats(GAMES[game].players[-1])
    return render_template(
        f"{GAME_SCREENS[game].templates}/setup.html",
        purpose="new",
        game=game,
        device=device,
        memberships=roles.devices_of(phone.token()),
        form=form,
        regulars=listing.regulars(device.group) if device else [],
        notice=notice,
    )

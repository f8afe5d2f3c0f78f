"""What a phone keeps for when no server is in reach, and the games that it begins meanwhile."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from companion.games import DEFAULT_GAME, GAMES
from companion.messages.catalogues import language
from companion.store.dates import moment_or_now
from companion.store.db.models import Device, Table
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.ledger.tables import offline_games
from companion.store.tokens import digest
from companion.web.games import GAME_SCREENS
from companion.web.http import assets, limits, phone
from companion.web.http.forms import Form, id_field
from companion.web.pages.home import LATEST_GAMES
from companion.web.pages.setup import group_meant

pages = Blueprint("offline", __name__)
_MOST_GROUPS = 5
_MOST_OPEN = 10

Stamps = dict[str, object]
"""For each page's address, whatever would change the page."""


class StartForm(Form):
    """Beside the fields of the game's own set-up."""

    began = HiddenField(default="")
    after = id_field()
    """The table whose rematch it is."""


@pages.get("/service-worker.js")
def service_worker() -> Response:
    """It can answer only for addresses beside or below its own."""
    return assets.send_file("js/service-worker.js")


@pages.get("/offline")
def not_kept() -> str:
    return render_template("pages/offline.html")


@pages.get("/offline/pages")
def pages_to_keep() -> dict[str, Any]:
    """The phone fetches those whose stamp is new to it, and forgets any that are not listed."""
    devices, current = roles.devices_of(phone.token()), phone.current_device()
    groups = [(device.group_id, device.host, device.player_id) for device in devices]
    unchanging = [url_for(".not_kept"), url_for("guides.how_to_play"), *_blank_pads()]
    stamps: Stamps = dict.fromkeys(unchanging, "")
    stamps[url_for("home.home")] = stamps[url_for("setup.new_game")] = groups
    for device in devices[:_MOST_GROUPS]:
        stamps |= _of_group(device, groups, device is current)
    common = assets.current_edition(), language(), phone.token()
    return {"pages": {url: digest(str((stamp, common)))[:12] for url, stamp in stamps.items()}}


@pages.post("/offline/games")
def receive_game() -> ResponseReturnValue:
    form, start = GAME_SCREENS[DEFAULT_GAME].setup_form.posted(), StartForm.posted()
    device = group_meant(form.group.data)
    limits.take("new_tables", device.group_id if device else None)
    game = offline_games.OfflineGame(
        request=digest(f"{request.path} {form.nonce.data}"),
        setup=form.setup(DEFAULT_GAME),
        wanted=form.table_changes(sorted(form.filled_rows)),
        started_at=moment_or_now(start.began.data or ""),
        after=start.after.data,
    )
    table = offline_games.receive(game, phone.token(), device)
    phone.switch_to(table.group_id)
    return redirect(url_for("tables.pad", table_id=table.id), 303)


def _blank_pads() -> Iterator[str]:
    for players in GAMES[DEFAULT_GAME].players:
        for mode in GAME_SCREENS[DEFAULT_GAME].modes():
            yield url_for("blank_pad.show", players=players, mode=mode)


def _of_group(device: Device, groups: object, is_current: bool) -> Stamps:
    group_id = device.group_id
    tables = listing.open_tables(group_id)[:_MOST_OPEN]
    tables += listing.past_tables(group_id, listing.Filter(), LATEST_GAMES)
    stamps: Stamps = {}
    for table in tables:
        stamps[url_for("tables.pad", table_id=table.id)] = _stamp(table, device)
        if not table.result_only:
            stamps[url_for("tables.rules", table_id=table.id)] = table.options, len(table.seats)
    homes = [group_id, None] if is_current else [group_id]
    games, regulars = list(stamps.items()), [p.name for p in listing.regulars(device.group)]
    for group in homes:
        stamps[url_for("home.home", group=group)] = groups, device.group.name, games
    # The link from Home, and that from the choice of group.
    for game in (None, DEFAULT_GAME):
        stamps[url_for("setup.new_game", game=game, group=group_id)] = groups, regulars
    if is_current:
        stamps[url_for("setup.new_game")] = groups, regulars
    return stamps


def _stamp(table: Table, device: Device) -> object:
    return table.version, table.names, table.code, device.player_id, roles.may_write(device, table)

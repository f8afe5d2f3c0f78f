"""Offline play: the pages that a phone caches, and receiving the games that it began offline."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from companion.games import DEFAULT_GAME, GAMES
from companion.messages.catalogues import language
from companion.store.dates import moment_or_now
from companion.store.db.models import Device, Table
from companion.store.evenings import evenings
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.ledger.tables import offline_games
from companion.store.tokens import digest
from companion.web.games import GAME_SCREENS
from companion.web.http import assets, limits, phone
from companion.web.http.forms import Form, id_field
from companion.web.pages.home import LATEST_GAMES, open_games
from companion.web.pages.setup import group_meant

pages = Blueprint("offline", __name__)
_MOST_GROUPS = 5
_MOST_OPEN = 10

Stamps = dict[str, object]
"""For each page's URL, a value that changes whenever the page would."""


class StartForm(Form):
    """The extra fields of a game begun offline, which are posted with the game's set-up form."""

    began = HiddenField(default="")
    after = id_field()
    """The id of the table that this game is a rematch of, if any."""


@pages.get("/service-worker.js")
def service_worker() -> Response:
    """Send the service worker from the site's root, since it controls only URLs below its own."""
    return assets.send_file("js/service-worker.js")


@pages.get("/offline")
def page_not_cached() -> str:
    """Show the page that an offline phone gets in place of any page that it has not cached."""
    return render_template("pages/offline.html")


@pages.get("/offline/pages")
def pages_to_keep() -> dict[str, Any]:
    """List the pages that this phone should cache, each with a hash that changes when it does.

    The phone fetches the pages whose hash is new to it, and drops any that are not listed.
    """
    devices, current = roles.devices_of(phone.token()), phone.current_device()
    groups = [(device.group_id, device.host, device.player_id) for device in devices]
    unchanging = [url_for(".page_not_cached"), url_for("guides.how_to_play"), *_blank_pads()]
    stamps: Stamps = dict.fromkeys(unchanging, "")
    stamps[url_for("home.home")] = stamps[url_for("setup.new_game")] = groups
    for device in devices[:_MOST_GROUPS]:
        stamps |= _group_stamps(device, groups, device is current)
    common = assets.current_edition(), language(), phone.token()
    return {"pages": {url: digest(str((stamp, common)))[:12] for url, stamp in stamps.items()}}


@pages.post("/offline/games")
def receive_game() -> ResponseReturnValue:
    """Create the table for a game that a phone began offline, and redirect to its pad."""
    form, start = GAME_SCREENS[DEFAULT_GAME].setup_form.posted(), StartForm.posted()
    device = group_meant(form.group.data)
    limits.check_and_count("new_tables", device.group_id if device else None)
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
    """Yield the URL of the blank pad for each number of players and each mode."""
    for players in GAMES[DEFAULT_GAME].players:
        for mode in GAME_SCREENS[DEFAULT_GAME].modes():
            yield url_for("blank_pad.show", players=players, mode=mode)


def _group_stamps(device: Device, groups: object, is_current: bool) -> Stamps:
    """Return, for each of a group's pages to cache offline, a value that changes when it does.

    The pages are those of its open and latest games, its evenings under way, Home and the set-up
    form. The keys are URLs.
    """
    group_id, under_way = device.group_id, evenings.under_way(device.group_id)
    tables = (
        open_games(device, under_way)[:_MOST_OPEN]
        if under_way
        else listing.open_tables(group_id, _MOST_OPEN)
    )
    tables += listing.past_tables(group_id, listing.Filter(), LATEST_GAMES)
    stamps: Stamps = {
        url_for("evenings.show", evening_id=evening.id): (
            evening.version,
            device.player_id,
            device.host,
        )
        for evening in under_way[:_MOST_OPEN]
    }
    for table in tables:
        stamps[url_for("tables.pad", table_id=table.id)] = _table_stamp(table, device)
        if not table.result_only:
            stamps[url_for("tables.rules", table_id=table.id)] = table.options, len(table.seats)
    homes = [group_id, None] if is_current else [group_id]
    games, regulars = list(stamps.items()), [p.name for p in listing.regulars(device.group)]
    for group in homes:
        stamps[url_for("home.home", group=group)] = groups, device.group.name, games
    # Home and the choice of group link to the set-up page by different URLs.
    for game in (None, DEFAULT_GAME):
        stamps[url_for("setup.new_game", game=game, group=group_id)] = groups, regulars
    if is_current:
        stamps[url_for("setup.new_game")] = groups, regulars
    return stamps


def _table_stamp(table: Table, device: Device) -> object:
    """Return a value that changes whenever the table's pad would change for this device."""
    return table.version, table.names, table.code, device.player_id, roles.may_write(device, table)

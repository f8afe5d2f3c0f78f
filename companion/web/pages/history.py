"""A group's past games, filtered and paged."""

from datetime import date

from flask import Blueprint, render_template, request

from companion.games.refusal import Refusal
from companion.games.shapes import text
from companion.messages.refusals import explain
from companion.store.dates import read_day
from companion.store.groups import access
from companion.store.ledger import listing
from companion.web.games import GAME_SCREENS
from companion.web.http import phone
from companion.web.pad.screen import modes_of

pages = Blueprint("history", __name__)
_GAMES_A_PAGE = 20
_LAST_PAGE = 1_000_000
_FILTERS = ("player", "game", "mode", "since", "until", "deleted")


@pages.get("/groups/<group_id>/history")
def games(group_id: str) -> tuple[str, int]:
    device = access.member(phone.token(), group_id)
    asked = {name: text(request.args[name], name) for name in _FILTERS if request.args.get(name)}
    if "deleted" in asked:
        access.host(phone.token(), group_id)
    page = min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)
    try:
        skip, notice = (page - 1) * _GAMES_A_PAGE, None
        tables = listing.past_tables(group_id, _filter(asked), _GAMES_A_PAGE + 1, skip)
    except Refusal as refusal:
        tables, notice = [], explain(refusal)
    return render_template(
        "pages/history/games.html",
        device=device,
        tables=tables[:_GAMES_A_PAGE],
        more=len(tables) > _GAMES_A_PAGE,
        page=page,
        asked=asked,
        modes={mode: name for game in GAME_SCREENS for mode, name in modes_of(game).items()},
        notice=notice,
    ), 422 if notice else 200


def _filter(asked: dict[str, str]) -> listing.Filter:
    def day(name: str) -> date | None:
        return read_day(asked[name]) if name in asked else None

    return listing.Filter(
        player_id=asked.get("player"),
        game=asked.get("game"),
        mode=asked.get("mode"),
        since=day("since"),
        until=day("until"),
        deleted="deleted" in asked,
    )

"""A group's past games, filtered and paged."""

from flask import Blueprint, render_template

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.evenings import evenings
from companion.store.groups.access import roles
from companion.web.games import GAME_SCREENS
from companion.web.http import filters, phone
from companion.web.pad.screen import modes_of

pages = Blueprint("history", __name__)
_LATEST_EVENINGS = 2


@pages.get("/groups/<group_id>/history")
def games(group_id: str) -> tuple[str, int]:
    """Show one page of a group's past games, filtered by the query string."""
    device = roles.require_member(phone.token(), group_id)
    if "deleted" in (asked := filters.asked()):
        roles.require_host(phone.token(), group_id)
    try:
        (tables, more), notice = filters.tables(group_id), None
    except Refusal as refusal:
        tables, more, notice = [], False, explain(refusal)
    return render_template(
        "pages/history/games.html",
        device=device,
        tables=tables,
        more=more,
        evenings=[] if asked or filters.page() > 1 else evenings.latest(group_id, _LATEST_EVENINGS),
        page=filters.page(),
        asked=asked,
        modes={mode: name for game in GAME_SCREENS for mode, name in modes_of(game).items()},
        notice=notice,
    ), 422 if notice else 200

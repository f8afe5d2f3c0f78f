"""Blank pads for games begun offline. A phone caches them, and writes in the players' names."""

from typing import Any

from flask import Blueprint, render_template

from companion.games.eternity.game import ETERNITY
from companion.games.eternity.options import TARGETS, USUAL_TARGET
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.messages.refusals import explain
from companion.store.dates import now
from companion.store.db.models import Status
from companion.store.names import LONGEST_NAME
from companion.web.games.eternity.screen import SCREEN
from companion.web.http.visits import Address
from companion.web.pad.snapshot import TableHeader

pages = Blueprint("blank_pad", __name__)
_FEWEST, _MOST = ETERNITY.players[0], ETERNITY.players[-1]


@pages.get(f"/offline/pads/<int(min={_FEWEST}, max={_MOST}):players>/<any(classic, race):mode>")
def show(players: int, mode: str) -> str:
    """Render a blank pad of Eternity for this number of players and this mode."""
    return render_template("games/eternity/blank_pad.html", **context(players, mode))


def context(players: int, mode: str) -> dict[str, Any]:
    """Return the template variables of a blank pad for this number of players and this mode."""
    options: dict[str, Value] = {"target": USUAL_TARGET} if mode == "race" else {}
    table = TableHeader(
        language=language(),
        address=Address(table_id="blank"),
        may_write=True,
        group_id="",
        game="eternity",
        rules="eternity",
        mode=mode,
        options=options,
        status=Status.OPEN,
        ignored=False,
        names=("…",) * players,
        colours=[],
        order=list(range(players)),
        guests=[],
        lineup="",
        played_on=now().date(),
        time_zone=None,
        place="",
        note="",
        rematch=None,
        join_token=None,
        watch_code=None,
    )
    state = ETERNITY.start(players, options)
    return {"table": table, "names": table.names, **SCREEN.context(state)}


@pages.app_template_global()
def setup_limits() -> dict[str, tuple[int, int, str] | str]:
    """Return what a phone needs to check the set-up of a game that it begins offline.

    Each value is a tuple of the minimum, the maximum and the error message, or only a message.
    """

    def message(code: str, **details: object) -> str:
        return explain(Refusal(code, **details))

    lowest, highest = TARGETS[0], TARGETS[-1]
    return {
        "players": (_FEWEST, _MOST, message("player_count", fewest=_FEWEST, most=_MOST)),
        "name": (1, LONGEST_NAME, message("name_length", most=LONGEST_NAME)),
        "target": (lowest, highest, message("target_range", lowest=lowest, highest=highest)),
        "same_name": message("same_name", name="{name}"),
        "unprintable": message("name_unprintable"),
        "recount": message("too_late_to_recount"),
    }

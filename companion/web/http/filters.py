"""Which of a group's games an address asks for, on History and in the API alike."""

from datetime import date

from flask import request

from companion.games.shapes import text
from companion.store.dates import read_day
from companion.store.db.models import Table
from companion.store.ledger.history import listing

GAMES_A_PAGE = 20
_LAST_PAGE = 1_000_000
_FILTERS = ("player", "game", "mode", "since", "until", "deleted")


def asked() -> dict[str, str]:
    return {name: text(request.args[name], name) for name in _FILTERS if request.args.get(name)}


def page() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def tables(group_id: str, open_too: bool = False) -> tuple[list[Table], bool]:
    """Those of the page, and whether there are more."""
    given = asked()

    def day(name: str) -> date | None:
        return read_day(given[name]) if name in given else None

    wanted = listing.Filter(
        player_id=given.get("player"),
        game=given.get("game"),
        mode=given.get("mode"),
        since=day("since"),
        until=day("until"),
        deleted="deleted" in given,
        open_too=open_too,
    )
    found = listing.past_tables(group_id, wanted, GAMES_A_PAGE + 1, (page() - 1) * GAMES_A_PAGE)
    return found[:GAMES_A_PAGE], len(found) > GAMES_A_PAGE

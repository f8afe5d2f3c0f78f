"""Filtering and paging a group's games by the query string, for History and the API."""

from datetime import date

from flask import request

from companion.games.shapes import text
from companion.store.dates import read_day
from companion.store.db.models import Table
from companion.store.ledger.history import listing

GAMES_PER_PAGE = 20
_LAST_PAGE = 1_000_000
_FILTERS = ("player", "game", "mode", "since", "until", "deleted")


def asked() -> dict[str, str]:
    """Return the filters that the query string sets, by name."""
    return {name: text(request.args[name], name) for name in _FILTERS if request.args.get(name)}


def page() -> int:
    """Return the page number from the query string, counted from 1 and kept in range."""
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def tables(group_id: str, open_too: bool = False) -> tuple[list[Table], bool]:
    """Return the requested page of the group's filtered tables, and whether more pages follow."""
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
    found = listing.past_tables(group_id, wanted, GAMES_PER_PAGE + 1, (page() - 1) * GAMES_PER_PAGE)
    return found[:GAMES_PER_PAGE], len(found) > GAMES_PER_PAGE

"""Authorising a request at a table, and building the URLs that its visitor may use."""

from typing import Any, NamedTuple

from flask import g, request, url_for

from companion.store.db.models import Table
from companion.store.errors import NotFound
from companion.store.evenings import offline_tables
from companion.store.groups.access import visits
from companion.store.groups.access.visits import Visit
from companion.web.http import phone


class Address(NamedTuple):
    """How a URL identifies a table: by its id for a member, or by its watch token for a watcher."""

    table_id: str | None = None
    token: str | None = None

    def url(self, endpoint: str, **values: Any) -> str:
        return url_for(endpoint, table_id=self.table_id, token=self.token, **values)


def visit_of(
    table_id: str | None = None, token: str | None = None, rules: str | None = None
) -> Visit:
    """Authorise this request for a table, and return the table and the visitor's rights at it.

    It is authorised by a read-only watch token, or else the phone's cookie. If `rules` are given,
    refuse a table that is played by other rules.
    """
    has_an_entry = bool(rules) and request.method == "POST"  # Only a game's own routes take scores.
    visit = visits.as_watcher(token) if token else _members_visit(table_id or "", has_an_entry)
    g.visit = visit  # This lets a later refusal be shown on the table's pad.
    return visit.playing(rules)


def _members_visit(table_id: str, has_an_entry: bool) -> Visit:
    """Authorise the phone for a table, allowing for one that an evening's new draw has replaced."""
    try:
        return visits.as_member(phone.token(), table_id)
    except NotFound as missing:
        if missing.code != "no_such_table" or not offline_tables.meet_replaced(
            phone.token(), table_id, has_an_entry=has_an_entry
        ):
            raise
    return visits.as_member(phone.token(), table_id)


def address_of(visit: Visit, table: Table) -> Address:
    """Return what identifies `table` in this visitor's URLs: its id, or a watcher's token.

    `table` is the visited table or a later game.
    """
    return Address(table_id=table.id) if visit.device else Address(token=table.watch_token)


def url_at(visit: Visit, endpoint: str, **values: Any) -> str:
    """Return this visitor's URL for an endpoint of the visited table."""
    return address_of(visit, visit.table).url(endpoint, **values)

"""Letting a request in at a table, and the addresses that its visitor may use."""

from typing import Any, NamedTuple

from flask import g, url_for

from companion.store.db.models import Table
from companion.store.groups.access import visits
from companion.store.groups.access.visits import Visit
from companion.web.http import phone


class Address(NamedTuple):
    """A member finds a table by its id, and a watcher by its link's token."""

    table_id: str | None = None
    token: str | None = None

    def url(self, endpoint: str, **values: Any) -> str:
        return url_for(endpoint, table_id=self.table_id, token=self.token, **values)


def visit_of(
    table_id: str | None = None, token: str | None = None, rules: str | None = None
) -> Visit:
    """Fetch and authorise, by this phone's cookie or by a watch link's token."""
    visit = visits.as_watcher(token) if token else visits.as_member(phone.token(), table_id or "")
    g.visit = visit  # So that a refusal can be shown on this table's pad.
    return visit.playing(rules)


def address_of(visit: Visit, table: Table) -> Address:
    """Of the visit's table, or of its rematch."""
    return Address(table_id=table.id) if visit.device else Address(token=table.watch_token)


def url_at(visit: Visit, endpoint: str, **values: Any) -> str:
    return address_of(visit, visit.table).url(endpoint, **values)

"""Renewing the links and codes of tables. That also ends the streams that rested on them."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.games.game import Change
from companion.store.cells import LINKS
from companion.store.db import notifications
from companion.store.db.models import Device, Kind, Table
from companion.store.db.session import db, lock_group, writing
from companion.store.groups.access import invitation_expired, watch_credential
from companion.store.ledger import entries
from companion.store.ledger.rematches import run_of
from companion.store.ledger.sheet import Sheet
from companion.store.ledger.tables import give_codes
from companion.store.tokens import new_id, new_token


def renew_table(host: Device, table: Table) -> None:
    """With the games before and after it, since an old link leads on to each rematch.

    This counts as an entry, so it also reopens a table whose invitation has expired.
    """
    with writing():
        lock_group(host.group_id)
        _renew(run_of(table))
        _tell(host, table)


def renew_group(host: Device) -> None:
    with writing():
        lock_group(host.group_id)
        # Without a code, a table has no working links to renew.
        invited = select(Table).filter_by(group_id=host.group_id).where(Table.code.is_not(None))
        tables = db.session.scalars(invited).all()
        _renew(tables)
        for table in tables:
            if not invitation_expired(table):
                _tell(host, table)


def _tell(host: Device, table: Table) -> None:
    """As an entry, so that open pages fetch the new links."""

    def plan(sheet: Sheet) -> list[Change]:
        return [Change(LINKS, sheet.shown.get(LINKS), sheet.shown.get(LINKS, 0) + 1)]

    if table.version < entries.MOST_ENTRIES:  # A full table must not stop the host from renewing.
        entries.write(table, host, new_id(), Kind.TABLE, plan)


def _renew(tables: Sequence[Table]) -> None:
    for table in tables:
        notifications.end_streams(watch_credential(table))
        table.join_token, table.watch_token = new_token(), new_token()
        give_codes(table)

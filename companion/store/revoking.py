"""The host's ways to shut somebody out. Each also ends the streams that rested on it."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store import ledger, news
from companion.store.access import invitation_expired, watch_holder
from companion.store.cells import LINKS
from companion.store.database import db, lock_name, writing
from companion.store.errors import NotFound
from companion.store.models import Device, Kind, Table
from companion.store.sheet import Sheet
from companion.store.tables import predecessor, unused_code
from companion.store.tokens import new_id, new_token


def devices_in(group_id: str) -> list[Device]:
    query = select(Device).filter_by(group_id=group_id).order_by(Device.admitted_at.desc())
    return list(db.session.scalars(query))


def revoke(host: Device, device_id: str) -> None:
    if device_id == host.id:
        raise Refusal("own_device")
    with writing():
        lock_name(host.group_id)
        device = db.session.scalar(select(Device).filter_by(id=device_id, group_id=host.group_id))
        if not device:
            raise NotFound("no_such_device")
        db.session.delete(device)
        news.cut(device_id)


def renew_table(host: Device, table: Table) -> None:
    """With the games before and after it, since an old link leads on to each rematch.

    This counts as an entry, so it also reopens a table whose invitation has expired.
    """
    with writing():
        lock_name(host.group_id)
        first = table
        while before := predecessor(first):
            first = before
        _renew(list(first.and_rematches()))
        _tell(host, table)


def renew_group(host: Device) -> None:
    with writing():
        lock_name(host.group_id)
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

    if table.version < ledger.MOST_ENTRIES:  # A full table must not stop the host from renewing.
        ledger.write(table, host, new_id(), Kind.TABLE, plan)


def _renew(tables: Sequence[Table]) -> None:
    for table in tables:
        news.cut(watch_holder(table))
        table.join_token, table.watch_token, table.code = new_token(), new_token(), unused_code()

"""Finding the table that a join link or a typed code invites to, while it has not expired."""

from datetime import timedelta

from sqlalchemy import select

from companion.store.dates import now
from companion.store.db.models import Entry, Status, Table
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound
from companion.store.groups.access.roles import device_in, may_write
from companion.store.groups.access.secret_links import HAS_LINKS

INVITATION_LASTS = timedelta(days=1)


def table_to_join(join_token: str, token: str) -> Table:
    """Return the table that a join link invites to, or its successor if it was deleted."""
    if table := db.session.scalar(select(Table).filter_by(join_token=join_token).where(HAS_LINKS)):
        _still_inviting(table, token)
        return (table.status == Status.DELETED and successor(table)) or table
    raise NotFound("no_such_link")


def table_with_code(code: str, token: str) -> Table:
    """Return the table with this join code or watch code. Refuse if it is unknown or expired."""
    if table := db.session.scalar(
        select(Table).where((Table.code == code) | (Table.watch_code == code))
    ):
        return _still_inviting(table, token)
    raise NotFound("no_such_code")


def invitation_expired(table: Table) -> bool:
    last_entry = db.session.get(Entry, (table.id, table.version))
    return now() - (last_entry.made_at if last_entry else table.started_at) > INVITATION_LASTS


def successor(deleted: Table) -> Table | None:
    """Return the first rematch begun after a deleted game and not itself deleted, or None.

    The deleted game's links now lead there.
    """
    later = select(Table).filter_by(group_id=deleted.group_id, run_id=deleted.run_id or deleted.id)
    later = later.where(Table.started_at > deleted.started_at, Table.status != Status.DELETED)
    return db.session.scalar(later.order_by(Table.started_at).limit(1))


def _still_inviting(table: Table, token: str) -> Table:
    """Return the table if its invitation still works, or else refuse.

    It does not if it has expired, or if the game was deleted and no rematch follows. An invitation
    never expires for a phone that may already write to the table.
    """
    if table.status == Status.DELETED and not successor(table):
        raise NotFound("table_deleted")
    device = device_in(table.group_id, token)
    if invitation_expired(table) and not (device and may_write(device, table)):
        raise NotAllowed("invitation_expired")
    return table

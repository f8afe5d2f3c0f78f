"""Who may see and write what. Every look-up by token is here or in evenings/access.py."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self

from sqlalchemy import Executable, Row, bindparam, exists, func, inspect, select
from sqlalchemy.orm import joinedload

from companion.games.refusal import Refusal
from companion.store.cells import PHONE
from companion.store.dates import now
from companion.store.db.models import (
    Admission,
    Device,
    Entry,
    Evening,
    Group,
    Rescue,
    Rights,
    Status,
    Table,
)
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound, UnknownToken
from companion.store.groups import runs
from companion.store.tokens import digest

INVITATION_LASTS = timedelta(days=1)
_RESCUE_LASTS = timedelta(minutes=10)

# A past game that was imported has no code, and no working links, until the host asks.
_INVITING = Table.code.is_not(None)

_ADMITTED = exists().where(
    Admission.table_id == bindparam("table"), Admission.device_id == Device.id
)
_MAY_WRITE = Device.host | Device.script.is_not_distinct_from(Rights.WRITE) | _ADMITTED

# These two come with every entry, so they are built once.
_VISIT = (
    select(Table, Device, _MAY_WRITE)
    .join(Device, Device.group_id == Table.group_id)
    .where(Table.id == bindparam("table"), Device.token_digest == bindparam("digest"))
    .options(joinedload(Table.seats))
)
_VISITORS = (
    select(Device, _MAY_WRITE)
    .join(Table, Table.group_id == Device.group_id)
    .where(Table.id == bindparam("table"), Device.id.in_(bindparam("devices")))
)

# Asked under the lock for every entry, so it runs past the ORM.
WRITER = (
    select(Device.id, Device.player_id, Device.host)
    .where(Device.id == bindparam("device"), Device.group_id == bindparam("group"))
    .where(_MAY_WRITE)
)


@dataclass(frozen=True)
class Visit:
    """Somebody at a table. A watcher has no device."""

    table: Table
    device: Device | None
    may_write: bool
    credential: str
    """Names the device or watch link that let them in, so that its end can end their stream."""

    @property
    def seat(self) -> int | None:
        player_id = self.device and self.device.player_id
        return next((seat.number for seat in self.table.seats if seat.player_id == player_id), None)

    def playing(self, rules: str | None) -> Self:
        """For a route that belongs to one game."""
        if rules not in (None, self.table.rules):
            raise Refusal("other_game")
        return self

    def host(self) -> Device:
        return _as_host(self.device)

    def writer(self) -> Device:
        _check_not_read_only(self.device)
        if not (self.device and self.may_write):
            raise NotAllowed("not_joined" if self.device else "read_only")
        return self.device


def devices_of(token: str) -> list[Device]:
    """One for each group that this token was let into, the latest first."""
    query = select(Device).filter_by(token_digest=digest(token))
    return list(db.session.scalars(query.order_by(Device.admitted_at.desc())))


def device_in(group_id: str, token: str) -> Device | None:
    query = select(Device).filter_by(token_digest=digest(token), group_id=group_id)
    return db.session.scalar(query)


def member(token: str, group_id: str | None = None) -> Device:
    """The token's device in that group, or else in its latest."""
    for device in devices_of(token):
        if group_id in (None, device.group_id):
            return device
    if group_id:
        raise NotFound("no_such_group")
    raise NotAllowed("read_only") if _watched(token) else UnknownToken("unknown_token")


def host(token: str, group_id: str) -> Device:
    return _as_host(member(token, group_id))


def starter(token: str) -> Device:
    """One that may start a table."""
    _check_not_read_only(device := member(token))
    return device


def hosts_of(token: str) -> list[Device]:
    return [device for device in devices_of(token) if device.host]


def may_write(device: Device, table: Table) -> bool:
    return ask_as_writer(WRITER, device, table) is not None


def ask_as_writer(
    query: Executable, device: Device, table: Table, **more: str
) -> Row[*tuple[Any, ...]] | None:
    """The query is WRITER, with any more columns. It has a row if the device may write there."""
    db.session.flush()
    [device_id] = inspect(device).identity or [None]  # Without loading the device again.
    asked = {"device": device_id, "table": table.id, "group": table.group_id, **more}
    return db.session.connection().execute(query, asked).one_or_none()


def rival_for_seat(visit: Visit) -> str | None:
    """The other phone that took this one's seat last.

    The seat's cell may name a phone of whoever sat there before, or of another group.
    """
    holder = visit.table.cells.get(f"{PHONE}{visit.seat}")
    if not (holder and visit.device) or holder == visit.device.id:
        return None
    return db.session.scalar(
        select(Device.id).filter_by(id=holder, player_id=visit.device.player_id)
    )


def writers(table: Table) -> int:
    """How many phones may write there."""
    query = select(func.count()).select_from(Device).filter_by(group_id=table.group_id, script=None)
    return db.session.scalar(query.where(_MAY_WRITE), {"table": table.id}) or 0


def visit(token: str, table_id: str) -> Visit:
    """The table as a member of its group sees it."""
    if seen := _members_visit(token, table_id):
        return _unless_deleted(seen)
    raise NotFound("no_such_table")


def hosts_visit(token: str, table_id: str) -> Visit:
    """Only a host gets to a deleted table."""
    if not (seen := _members_visit(token, table_id)):
        raise NotFound("no_such_table")
    seen.host()
    return seen


def watch(token: str) -> Visit:
    if table := _watched(token):
        return _unless_deleted(Visit(table, None, False, watch_credential(table)))
    raise NotFound("no_such_link")


def bearer_visit(token: str, table_id: str) -> Visit:
    """The table as a device's token or a watch token sees it."""
    if seen := _members_visit(token, table_id):
        return _unless_deleted(seen)
    if devices_of(token):
        raise NotFound("no_such_table")
    if not (watched := _watched(token)):
        raise UnknownToken("unknown_token")
    if table := runs.leads_to(watched, table_id):
        return _unless_deleted(Visit(table, None, False, watch_credential(watched)))
    raise NotFound("no_such_table")


def visits_by(table_id: str, credentials: Collection[str]) -> list[Visit]:
    """For those of an open stream's credentials that still hold there."""
    if not (table := db.session.get(Table, table_id)) or table.status == Status.DELETED:
        return []
    rows = db.session.execute(_VISITORS, {"table": table_id, "devices": list(credentials)})
    visits = [Visit(table, device, writes, device.id) for device, writes in rows]
    if (watching := watch_credential(table)) in credentials:
        visits.append(Visit(table, None, False, watching))
    return visits


def watch_credential(table: Table) -> str:
    return link_credential(table.id, table.watch_token)


def link_credential(table_id: str, watch_token: str) -> str:
    return f"{table_id}/{digest(watch_token)[:16]}"


def revoked(credentials: set[str]) -> set[str]:
    """Those that were revoked or renewed."""
    devices = db.session.scalars(select(Device.id).where(Device.id.in_(credentials)))
    watched = {credential.partition("/")[0] for credential in credentials if "/" in credential}
    links = (
        link_credential(*link)
        for model in (Table, Evening)
        for link in db.session.execute(
            select(model.id, model.watch_token).where(model.id.in_(watched))
        )
    )
    return credentials - {*devices, *links}


def invitation_expired(table: Table) -> bool:
    last_entry = db.session.get(Entry, (table.id, table.version))
    return now() - (last_entry.made_at if last_entry else table.started_at) > INVITATION_LASTS


def successor(deleted: Table) -> Table | None:
    """Where its links lead instead: the next game that was begun in its run."""
    later = select(Table).filter_by(group_id=deleted.group_id, run_id=deleted.run_id or deleted.id)
    later = later.where(Table.started_at > deleted.started_at, Table.status != Status.DELETED)
    return db.session.scalar(later.order_by(Table.started_at).limit(1))


def invited_to(join_token: str, token: str) -> Table:
    if table := db.session.scalar(select(Table).filter_by(join_token=join_token).where(_INVITING)):
        _still_inviting(table, token)
        return (table.status == Status.DELETED and successor(table)) or table
    raise NotFound("no_such_link")


def table_with_code(code: str, token: str) -> Table:
    """Its code to join by, or its code to watch by."""
    if table := db.session.scalar(
        select(Table).where((Table.code == code) | (Table.watch_code == code))
    ):
        return _still_inviting(table, token)
    raise NotFound("no_such_code")


def group_to_recover(recovery_token: str) -> Group:
    if group := db.session.scalar(select(Group).filter_by(recovery_digest=digest(recovery_token))):
        return group
    raise NotFound("no_such_recovery")


def group_on_show(board_token: str) -> Group:
    if group := db.session.scalar(select(Group).filter_by(board_token=board_token)):
        return group
    raise NotFound("no_such_board")


def rescue(rescue_token: str, token: str) -> Rescue:
    """Once it is used, only the phone that used it finds it, so that a double tap is no error."""
    found = db.session.get(Rescue, digest(rescue_token))
    fresh = found and abs(now() - found.made_at) < _RESCUE_LASTS
    if found and fresh and found.used_by in (None, digest(token)):
        return found
    raise NotFound("no_such_rescue")


def _check_not_read_only(device: Device | None) -> None:
    if device and device.script == Rights.READ:
        raise NotAllowed("read_only_token")


def _as_host(device: Device | None) -> Device:
    if not (device and device.host):
        raise NotAllowed("host_only")
    return device


def _members_visit(token: str, table_id: str) -> Visit | None:
    rows = db.session.execute(_VISIT, {"table": table_id, "digest": digest(token)})
    if (row := rows.unique().one_or_none()) is None:
        return None
    table, device, writes = row
    return Visit(table, device, writes, device.id)


def _unless_deleted(visit: Visit) -> Visit:
    if visit.table.status == Status.DELETED:
        raise NotFound("table_deleted", visit=visit)
    return visit


def _still_inviting(table: Table, token: str) -> Table:
    if table.status == Status.DELETED and not successor(table):
        raise NotFound("table_deleted")
    device = device_in(table.group_id, token)
    if invitation_expired(table) and not (device and may_write(device, table)):
        raise NotAllowed("invitation_expired")
    return table


def _watched(token: str) -> Table | None:
    return db.session.scalar(select(Table).filter_by(watch_token=token).where(_INVITING))

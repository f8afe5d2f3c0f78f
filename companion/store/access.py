"""Who may see and write what. Every look-up by token is here, scoped by group."""

from dataclasses import dataclass

from sqlalchemy import select

from companion.store.database import db
from companion.store.errors import NotAllowed, NotFound, UnknownToken
from companion.store.models import Admission, Device, Group, Table
from companion.store.tokens import digest


@dataclass(frozen=True)
class Visit:
    """Somebody at a table. A watcher has no device."""

    table: Table
    device: Device | None
    may_write: bool

    @property
    def seat(self) -> int | None:
        player_id = self.device and self.device.player_id
        return next((seat.number for seat in self.table.seats if seat.player_id == player_id), None)

    def writer(self) -> Device:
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
    device = member(token, group_id)
    if not device.host:
        raise NotAllowed("host_only")
    return device


def may_write(device: Device, table: Table) -> bool:
    if device.group_id != table.group_id:
        return False
    return device.host or db.session.get(Admission, (table.id, device.id)) is not None


def visit(token: str, table_id: str) -> Visit:
    """The table as a member of its group sees it."""
    table = db.session.get(Table, table_id)
    if table and (device := device_in(table.group_id, token)):
        return Visit(table, device, may_write(device, table))
    raise NotFound("no_such_table")


def watch(token: str) -> Visit:
    if table := _watched(token):
        return Visit(table, None, may_write=False)
    raise NotFound("no_such_link")


def bearer_visit(token: str, table_id: str) -> Visit:
    """The table as a device's token or a watch token sees it."""
    if devices_of(token):
        return visit(token, table_id)
    if not (watched := _watched(token)):
        raise UnknownToken("unknown_token")
    for table in watched.and_rematches():
        if table.id == table_id:
            return Visit(table, None, may_write=False)
    raise NotFound("no_such_table")


def invited_to(join_token: str) -> Table:
    if table := db.session.scalar(select(Table).filter_by(join_token=join_token)):
        return table
    raise NotFound("no_such_link")


def table_with_code(code: str) -> Table:
    if table := db.session.scalar(select(Table).filter_by(code=code)):
        return table
    raise NotFound("no_such_code")


def group_to_recover(recovery_token: str) -> Group:
    if group := db.session.scalar(select(Group).filter_by(recovery_digest=digest(recovery_token))):
        return group
    raise NotFound("no_such_link")


def _watched(token: str) -> Table | None:
    return db.session.scalar(select(Table).filter_by(watch_token=token))

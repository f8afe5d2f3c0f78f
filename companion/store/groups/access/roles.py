"""What a phone or API token may do in a group: read, write to a table, or host."""

from sqlalchemy import Row, bindparam, exists, func, select

from companion.store.db.models import Admission, Device, Rights, Table
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound, UnknownToken
from companion.store.groups.access.secret_links import watched_table
from companion.store.tokens import digest

# These queries run with every entry or page, so they are built once instead of on each call.
_ADMITTED = exists().where(
    Admission.table_id == bindparam("table"), Admission.device_id == Device.id
)

MAY_WRITE = Device.host | Device.script.is_not_distinct_from(Rights.WRITE) | _ADMITTED

_WRITER = (
    select(Device.id, Device.player_id, Device.host)
    .where(Device.id == bindparam("device"), Device.group_id == bindparam("group"))
    .where(MAY_WRITE)
)

_DEVICES = (
    select(Device)
    .where(Device.token_digest == bindparam("digest"))
    .order_by(Device.admitted_at.desc())
)


def devices_of(token: str) -> list[Device]:
    """Return the token's devices, one for each group that let it in, latest first."""
    return list(db.session.scalars(_DEVICES, {"digest": digest(token)}))


def device_in(group_id: str, token: str) -> Device | None:
    query = select(Device).filter_by(token_digest=digest(token), group_id=group_id)
    return db.session.scalar(query)


def require_member(token: str, group_id: str | None = None) -> Device:
    """Return the token's device in this group, or in its latest if none is given, or refuse."""
    for device in devices_of(token):
        if group_id in (None, device.group_id):
            return device
    if group_id:
        raise NotFound("no_such_group")
    raise NotAllowed("read_only") if watched_table(token) else UnknownToken("unknown_token")


def require_member_after_merges(token: str, group_id: str) -> Device:
    """Return the token's device in this group, or in the one that it was merged into, or refuse."""
    merged = (device for device in devices_of(token) if group_id in device.group.former_ids)
    return device_in(group_id, token) or next(merged, None) or require_member(token, group_id)


def require_host(token: str, group_id: str) -> Device:
    return check_host(require_member(token, group_id))


def require_starter(token: str) -> Device:
    """Return the token's device in its latest group, or refuse if it may not start a table."""
    check_not_read_only(device := require_member(token))
    return device


def hosts_of(token: str) -> list[Device]:
    """Return the token's devices in the groups that it hosts."""
    return [device for device in devices_of(token) if device.host]


def may_write(device: Device, table: Table) -> bool:
    return find_writer(device, table) is not None


def find_writer(device: Device, table: Table) -> Row[str, str | None, bool] | None:
    """Return the device's id, player and host flag as stored now, or None if it may not write."""
    asked = {"device": device.id, "table": table.id, "group": table.group_id}
    return db.session.execute(_WRITER, asked).one_or_none()


def count_writers(table: Table) -> int:
    """Return how many phones may write to the table, not counting API tokens."""
    query = select(func.count()).select_from(Device).filter_by(group_id=table.group_id, script=None)
    return db.session.scalar(query.where(MAY_WRITE), {"table": table.id}) or 0


def check_not_read_only(device: Device | None) -> None:
    if device and device.script == Rights.READ:
        raise NotAllowed("read_only_token")


def check_host(device: Device | None) -> Device:
    if not (device and device.host):
        raise NotAllowed("host_only")
    return device

"""The phones and tokens that a group has let in."""

from collections.abc import Sequence

from sqlalchemy import insert, select

from companion.store.db import notifications
from companion.store.db.models import Admission, Device, Group, Player, Seat
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import NotFound
from companion.store.groups import founding, groups
from companion.store.groups.access.roles import device_in
from companion.store.names import clean_name
from companion.store.tokens import digest


def host_new_group(token: str) -> Device:
    """Create a group with this token as its host. Refuse if the server is invite-only."""
    founding.check_open()
    with writing():
        return make_host(groups.create(), token)


def host_invited_group(link: str, token: str, name: str) -> Device:
    """Create a group from a signed link that permits one, with this token as its host."""
    with writing():
        lock_group(founding.group_id_in(link, token))
        group_id = founding.group_id_in(link, token)  # Check again under the lock.
        known = device_in(group_id, token)
        return known or make_host(groups.create(clean_name(name), group_id), token)


def let_in(group_id: str, token: str) -> Device:
    """Return the token's device in the group, adding one if it has none."""
    with writing():
        lock_group(group_id)
        device = device_in(group_id, token) or Device(group_id=group_id, token_digest=digest(token))
        db.session.add(device)
        db.session.flush()
        device.group.revoked = [each for each in device.group.revoked if each != digest(token)]
    return device


def admit_seated(table_ids: Sequence[str]) -> None:
    """Let every phone of the players seated at these tables of an evening write to their table."""
    db.session.flush()
    phones = select(Seat.table_id, Device.id).join(Device, Device.player_id == Seat.player_id)
    known = select(Admission).filter_by(table_id=Seat.table_id, device_id=Device.id).exists()
    new = phones.where(Seat.table_id.in_(table_ids), ~known).distinct()
    db.session.execute(insert(Admission).from_select(["table_id", "device_id"], new))


def make_host(group: Group, token: str) -> Device:
    with writing():
        device = let_in(group.id, token)
        device.host = True
    return device


def devices_in(group_id: str) -> list[Device]:
    query = select(Device).filter_by(group_id=group_id).order_by(Device.admitted_at.desc())
    return list(db.session.scalars(query))


def set_label(device: Device, label: str | None) -> None:
    if label and label != device.label:
        with writing():
            device.label = label


def set_player(device: Device, player: Player | None) -> None:
    with writing():
        device.player = player


def find(group_id: str, device_id: str) -> Device:
    if device := db.session.scalar(select(Device).filter_by(id=device_id, group_id=group_id)):
        return device
    raise NotFound("no_such_device")


def remove(device: Device) -> None:
    with writing():
        notifications.end_streams(device.id)
        db.session.delete(device)

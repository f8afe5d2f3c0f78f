"""Who may see, join and run an evening."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from companion.store.dates import now
from companion.store.db.models import Device, Evening, Rights, published
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound, UnknownToken
from companion.store.groups.access import credentials, invitations, roles
from companion.store.tokens import digest

_INVITING = Evening.code.is_not(None)


@dataclass(frozen=True)
class Visit:
    """Somebody at an evening. The wall, by its link, has no device."""

    evening: Evening
    device: Device | None

    @property
    def credential(self) -> str:
        if self.device:
            return self.device.id
        return credentials.link_credential(self.evening.id, self.evening.watch_token)

    @property
    def hosts(self) -> bool:
        return may_host(self.device)

    def host(self) -> Device:
        return as_host(self.device)


def may_host(device: Device | None) -> bool:
    """A token that a host made for writing may too."""
    return bool(device and (device.host or device.script == Rights.WRITE))


def as_host(device: Device | None) -> Device:
    if not (device and may_host(device)):
        raise NotAllowed("host_only")
    return device


def visit(token: str, evening_id: str) -> Visit:
    query = select(Evening, Device).join(Device, Device.group_id == Evening.group_id)
    query = query.where(Evening.id == evening_id, Device.token_digest == digest(token))
    if found := db.session.execute(query.where(published(Evening))).first():
        return Visit(*found)
    raise NotFound("no_such_evening")


def watch(watch_token: str) -> Visit:
    if evening := _with_links(Evening.watch_token == watch_token):
        return Visit(evening, None)
    raise NotFound("no_such_link")


def bearer_visit(token: str, evening_id: str) -> Visit:
    if roles.devices_of(token):
        return visit(token, evening_id)
    if not (evening := _with_links(Evening.watch_token == token)):
        raise UnknownToken("unknown_token")
    if evening.id != evening_id:
        raise NotFound("no_such_evening")
    return Visit(evening, None)


def invited_to(join_token: str, token: str) -> Evening:
    if evening := _with_links(Evening.join_token == join_token):
        return _still_inviting(evening, token)
    raise NotFound("no_such_link")


def with_code(code: str, token: str) -> Evening | None:
    """Its code to join by, or that of its wall."""
    evening = _with_links((Evening.code == code) | (Evening.watch_code == code))
    return evening and _still_inviting(evening, token)


def _with_links(which: ColumnElement[bool]) -> Evening | None:
    return db.session.scalar(select(Evening).where(which, _INVITING))


def _still_inviting(evening: Evening, token: str) -> Evening:
    expired = now() - evening.active_at > invitations.INVITATION_LASTS
    if expired and not roles.device_in(evening.group_id, token):
        raise NotAllowed("evening_closed")
    return evening

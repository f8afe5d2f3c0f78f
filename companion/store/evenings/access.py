"""Who may see, join and run an evening."""

from collections.abc import Container
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from companion.store.dates import now
from companion.store.db.models import Device, Evening, Rights, published
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound, UnknownToken
from companion.store.groups.access import credentials, invitations, roles
from companion.store.tokens import digest

_HAS_LINKS = Evening.code.is_not(None)


@dataclass(frozen=True)
class Visit:
    """Somebody's access to an evening. The wall display comes by watch link, with no device."""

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

    def may_invite(self, listed: Container[str]) -> bool:
        """Return whether the visitor may show the QR code: a host, or a listed player's phone."""
        return self.hosts or bool(self.device and self.device.player_id in listed)

    def host(self) -> Device:
        """Return the visitor's device, or refuse if it may not run the evening."""
        return as_host(self.device)


def may_host(device: Device | None) -> bool:
    """Return whether the device may run an evening: a host's, or an API token that may write."""
    return bool(device and (device.host or device.script == Rights.WRITE))


def as_host(device: Device | None) -> Device:
    """Return the device, or refuse if it may not run an evening."""
    if not (device and may_host(device)):
        raise NotAllowed("host_only")
    return device


def visit(token: str, evening_id: str) -> Visit:
    """Return the game evening and the caller's device, if the token is a group member's.

    Raise NotFound for any other token.
    """
    query = select(Evening, Device).join(Device, Device.group_id == Evening.group_id)
    query = query.where(Evening.id == evening_id, Device.token_digest == digest(token))
    if found := db.session.execute(query.where(published(Evening))).first():
        return Visit(*found)
    raise NotFound("no_such_evening")


def watch(watch_token: str) -> Visit:
    """Return read-only access to the game evening that this watch link opens, or raise NotFound."""
    if evening := _with_links(Evening.watch_token == watch_token):
        return Visit(evening, None)
    raise NotFound("no_such_link")


def bearer_visit(token: str, evening_id: str) -> Visit:
    """Authorise an API caller for a game evening, by a device's token or a read-only token."""
    if roles.devices_of(token):
        return visit(token, evening_id)
    if not (evening := _with_links(Evening.watch_token == token)):
        raise UnknownToken("unknown_token")
    if evening.id != evening_id:
        raise NotFound("no_such_evening")
    return Visit(evening, None)


def invited_to(join_token: str, token: str) -> Evening:
    """Return the evening that a join link invites to. Refuse if it is unknown or has expired."""
    if evening := _with_links(Evening.join_token == join_token):
        return _still_inviting(evening, token)
    raise NotFound("no_such_link")


def with_code(code: str, token: str) -> Evening | None:
    """Return the evening with this join code or watch code, if any. Refuse if it has expired."""
    evening = _with_links((Evening.code == code) | (Evening.watch_code == code))
    return evening and _still_inviting(evening, token)


def _with_links(which: ColumnElement[bool]) -> Evening | None:
    """Return the game evening that matches the condition and has working share links, or None."""
    return db.session.scalar(select(Evening).where(which, _HAS_LINKS))


def _still_inviting(evening: Evening, token: str) -> Evening:
    """Return the evening, or refuse if its invitation has expired and the token is no member's."""
    expired = now() - evening.active_at > invitations.INVITATION_LASTS
    if expired and not roles.device_in(evening.group_id, token):
        raise NotAllowed("evening_closed")
    return evening

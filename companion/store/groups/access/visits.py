"""Authorising access to a table, as a member of its group or by its watch link."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from companion.games.refusal import Refusal
from companion.store.cells import PHONE
from companion.store.db.models import Device, Status, Table
from companion.store.db.session import db
from companion.store.errors import NotAllowed, NotFound, UnknownToken
from companion.store.groups import rematch_chains
from companion.store.groups.access.credentials import watch_credential
from companion.store.groups.access.roles import (
    MAY_WRITE,
    check_host,
    check_not_read_only,
    devices_of,
)
from companion.store.groups.access.secret_links import watched_table
from companion.store.tokens import digest

# These queries run with every entry, so they are built once instead of on each call.
_VISIT = (
    select(Table, Device, MAY_WRITE)
    .join(Device, Device.group_id == Table.group_id)
    .where(Table.id == bindparam("table"), Device.token_digest == bindparam("digest"))
    .options(joinedload(Table.seats))
)

_VISITORS = (
    select(Device, MAY_WRITE)
    .join(Table, Table.group_id == Device.group_id)
    .where(Table.id == bindparam("table"), Device.id.in_(bindparam("devices")))
)


@dataclass(frozen=True)
class Visit:
    """Somebody's access to a table. A watcher has no device."""

    table: Table
    device: Device | None
    may_write: bool
    credential: str
    """Names the device or watch link that let them in, so that revoking it ends their stream."""

    @property
    def seat(self) -> int | None:
        player_id = self.device and self.device.player_id
        return next((seat.number for seat in self.table.seats if seat.player_id == player_id), None)

    def playing(self, rules: str | None) -> Self:
        """Return this visit, or refuse if the table is not played by these rules.

        None allows any.
        """
        if rules not in (None, self.table.rules):
            raise Refusal("other_game")
        return self

    def host(self) -> Device:
        """Return the visitor's device, or refuse if it is not a host's."""
        return check_host(self.device)

    def writer(self) -> Device:
        """Return the visitor's device, or refuse if it may not write to the table."""
        check_not_read_only(self.device)
        if not (self.device and self.may_write):
            raise NotAllowed("not_joined" if self.device else "read_only")
        return self.device


def as_member(token: str, table_id: str) -> Visit:
    """Return the table and the caller's rights at it, if the token is a group member's.

    Raise NotFound for any other token.
    """
    if seen := _members_visit(token, table_id):
        return _unless_deleted(seen)
    raise NotFound("no_such_table")


def as_host(token: str, table_id: str) -> Visit:
    """Return the table and the caller's rights at it, or refuse unless the token is a host's.

    Only a host can reach a deleted table.
    """
    if not (seen := _members_visit(token, table_id)):
        raise NotFound("no_such_table")
    seen.host()
    return seen


def as_watcher(token: str) -> Visit:
    """Return read-only access to the table that this watch link opens, or raise NotFound."""
    if table := watched_table(token):
        return _unless_deleted(Visit(table, None, False, watch_credential(table)))
    raise NotFound("no_such_link")


def as_bearer(token: str, table_id: str) -> Visit:
    """Authorise an API caller for a table, by a device's token or a read-only watch token.

    A watch token also opens the rematches that follow its table.
    """
    if seen := _members_visit(token, table_id):
        return _unless_deleted(seen)
    if devices_of(token):
        raise NotFound("no_such_table")
    if not (watched := watched_table(token)):
        raise UnknownToken("unknown_token")
    if table := rematch_chains.find_onward(watched, table_id):
        return _unless_deleted(Visit(table, None, False, watch_credential(watched)))
    raise NotFound("no_such_table")


def with_credentials(table_id: str, credentials: Collection[str]) -> list[Visit]:
    """Return the current rights at a table of each device or watch link that `credentials` names.

    The credentials come from open event streams. Those that are no longer valid are left out.
    """
    if not (table := db.session.get(Table, table_id)) or table.status == Status.DELETED:
        return []
    rows = db.session.execute(_VISITORS, {"table": table_id, "devices": list(credentials)})
    visits = [Visit(table, device, writes, device.id) for device, writes in rows]
    if (watching := watch_credential(table)) in credentials:
        visits.append(Visit(table, None, False, watching))
    return visits


def rival_for_seat(visit: Visit) -> str | None:
    """Return the id of the same player's other phone, if it took this visitor's seat last.

    The phone stored for the seat is not enough: it may be an earlier player's, or another group's.
    """
    holder = visit.table.cells.get(f"{PHONE}{visit.seat}")
    if not (holder and visit.device) or holder == visit.device.id:
        return None
    return db.session.scalar(
        select(Device.id).filter_by(id=holder, player_id=visit.device.player_id)
    )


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

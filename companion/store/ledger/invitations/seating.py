"""Taking a seat: by an invitation, or as a phone that the group knows."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import insert, select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import PHONE
from companion.store.db.models import Admission, Device, Kind, Status, Table
from companion.store.db.session import db, lock_group, lock_row, writing
from companion.store.errors import Conflict, NotAllowed
from companion.store.groups import devices, rematch_chains
from companion.store.groups.access import invitations, roles, visits
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState
from companion.store.tokens import new_id


class Choice(NamedTuple):
    """The seat that somebody tapped on the join page."""

    seat: int
    line_up: Sequence[str] = ()
    """The players' ids by seat, as the page showed them."""

    def seat_at(self, table: Table) -> int:
        """Return the tapped player's seat now, since the seats may have changed meanwhile."""
        shown, seated = self.line_up or table.player_ids, table.player_ids
        if self.seat not in range(len(shown)):
            raise Refusal("no_such_seat", number=self.seat, last=len(shown) - 1)
        if shown == seated:
            return self.seat
        if shown[self.seat] not in seated:
            raise Conflict("line_up_changed")
        return seated.index(shown[self.seat])


def join(join_token: str, token: str, choice: Choice) -> Table:
    """Let a phone into the invitation's table and its rematches, and return the latest of them."""
    with writing():
        lock_group(invitations.table_to_join(join_token, token).group_id)
        db.session.expire_all()  # The link may have been renewed while we waited.
        first = invitations.table_to_join(join_token, token)
        return _sit_down(first, devices.let_in(first.group_id, token), choice)


def table_to_sit_at(table_id: str, token: str) -> tuple[Table, Device]:
    """Return the latest table in this table's rematch chain, and the token's device.

    Refuse a new phone if that game is over, since it then needs an invitation.
    """
    visit = visits.as_member(token, table_id)
    table = rematch_chains.latest(visit.table)
    device = roles.require_member(token, table.group_id)
    if table.status != Status.OPEN and not roles.may_write(device, table):
        raise NotAllowed("not_open")
    return table, device


def take_seat(table_id: str, token: str, choice: Choice) -> Table:
    with writing():
        lock_group(visits.as_member(token, table_id).table.group_id)
        db.session.expire_all()  # The phone may have been revoked while we waited.
        table, device = table_to_sit_at(table_id, token)
        _sit_down(table, device, choice)
    return table


def _sit_down(first: Table, device: Device, choice: Choice) -> Table:
    """Seat the device at the latest table in the chain, record that there, and return that table.

    The device may then write to every table from `first` on. The caller must hold the group's lock,
    so that no rematch starts meanwhile.
    """
    lock_row(latest := rematch_chains.latest(first))
    seat = choice.seat_at(latest)
    device.player_id = latest.player_ids[seat]
    let_in = select(Admission.table_id).filter_by(device_id=device.id)
    if more := set(db.session.scalars(rematch_chains.onward_ids(first))) - set(
        db.session.scalars(let_in)
    ):
        db.session.execute(
            insert(Admission), [{"table_id": id, "device_id": device.id} for id in more]
        )
    db.session.flush()

    def plan(state: TableState) -> list[Change]:
        cell = f"{PHONE}{seat}"
        left = [
            Change(other, device.id, None)
            for other, holder in latest.recent_cells.items()
            if other.startswith(PHONE) and other != cell and holder == device.id
        ]
        return [Change(cell, state.shown.get(cell), device.id), *left]

    recording.write(latest, device, new_id(), Kind.TABLE, plan)
    return latest

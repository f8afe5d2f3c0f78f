"""Starting and abandoning tables."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import ABANDONED
from companion.store.dates import now
from companion.store.db.models import Admission, Device, Evening, Kind, Table
from companion.store.db.session import db, lock_group, writing
from companion.store.groups import devices, players
from companion.store.groups.access.roles import devices_of
from companion.store.ledger.entries import recording
from companion.store.ledger.state.derived import Setup, new_table
from companion.store.ledger.state.table_state import TableState
from companion.store.tokens import digest, new_code


def start(
    setup: Setup,
    names: Sequence[str],
    token: str,
    device: Device | None,
    request: str | None = None,
) -> Table:
    """Start a table in the device's group, once for each request.

    Without a device, the token founds a new group.
    """
    setup.check(names)
    with writing():
        if table := started_by(token, device, request):
            return table
        device = device or devices.host_new_group(token)
        player_ids = [player.id for player in players.find_or_add(device.group_id, names)]
        table = create(device.group_id, setup, player_ids, [device])
        table.request = request
    return table


def set_abandoned(table: Table, device: Device, request: str, abandoned: bool) -> None:
    def plan(state: TableState) -> list[Change]:
        if abandoned and state.standings.finished:
            raise Refusal("already_finished")
        return [Change(ABANDONED, state.shown.get(ABANDONED), abandoned or None)]

    recording.write(table, device, request, Kind.TABLE, plan)


def admitted(table: Table) -> list[Device]:
    """Return the devices that have joined the table."""
    query = select(Device).join(Admission).where(Admission.table_id == table.id)
    return list(db.session.scalars(query))


def give_codes(table: Table) -> None:
    table.code, table.watch_code = free_codes(2)


def free_codes(count: int) -> list[str]:
    """Return `count` new codes that no table or evening uses.

    Join codes and watch codes are typed into the same box, so they must all differ.
    """
    while True:
        codes = [new_code() for _ in range(count)]
        taken = (
            select(model.id).where(model.code.in_(codes) | model.watch_code.in_(codes))
            for model in (Table, Evening)
        )
        if len(set(codes)) == count and not any(map(db.session.scalar, taken)):
            return codes


def started_by(token: str, device: Device | None, request: str | None) -> Table | None:
    """Return the table that this request has already started, if any.

    This locks the group so that the answer stays true, or the token's digest if it has no group
    yet.
    """
    lock_group(device.group_id if device else digest(token))
    if device:
        db.session.expire(device)  # Its group may have been merged away while we waited.
    return table_of_request(token, request) if request else None


def table_of_request(token: str, request: str) -> Table | None:
    """Return the table that this request has started in one of the token's groups, if any."""
    own = Table.group_id.in_([device.group_id for device in devices_of(token)])
    return db.session.scalar(select(Table).filter_by(request=request).where(own))


def create(group_id: str, setup: Setup, player_ids: list[str], phones: list[Device]) -> Table:
    table = new_table(setup, player_ids, now())
    table.group_id = group_id
    give_codes(table)
    db.session.add(table)
    db.session.flush()
    db.session.add_all(Admission(table_id=table.id, device_id=device.id) for device in phones)
    players.unhide([seat.player_id for seat in table.seats if not seat.guest])
    return table

"""Starting, joining, abandoning and replaying tables."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import ABANDONED, PHONE, REMATCH
from companion.store.dates import now
from companion.store.db.models import Admission, Device, Kind, Status, Table
from companion.store.db.session import db, lock_group, lock_row, writing
from companion.store.groups import devices, players
from companion.store.groups.access import devices_of
from companion.store.ledger import entries
from companion.store.ledger.derived import Setup, new_table
from companion.store.ledger.sheet import Sheet
from companion.store.names import clean_name
from companion.store.tokens import digest, new_code, new_id


def start(
    setup: Setup,
    names: Sequence[str],
    token: str,
    device: Device | None,
    request: str | None = None,
) -> Table:
    """A new table in the device's group. Without a device, the token founds a group."""
    setup.check(names)
    with writing():
        # A group that is yet to be founded goes by its token.
        lock_group(device.group_id if device else digest(token))
        if request and (table := _started_by(token, request)):
            return table
        device = device or devices.host_new_group(token)
        player_ids = [players.find_or_add(device.group_id, clean_name(name)).id for name in names]
        table = _create(device.group_id, setup, player_ids, [device])
        table.request = request
    return table


def rematch(table: Table, device: Device, request: str) -> Table:
    """The same players and options, with the same phones let in. Asking twice makes one."""

    def plan(sheet: Sheet) -> list[Change]:
        if table.rematch_id:
            return []
        if table.status == Status.OPEN:
            raise Refusal("still_playing")
        if table.result_only or table.status == Status.DELETED:
            raise Refusal("no_rematch")
        setup = Setup(table.game, table.options, table.time_zone)
        following = _create(table.group_id, setup, table.player_ids, admitted(table))
        return [Change(REMATCH, sheet.shown.get(REMATCH), following.id)]

    with writing():
        lock_group(table.group_id)  # Or a renewal of the links could miss the new table.
        entries.write(table, device, request, Kind.TABLE, plan)
    db.session.expire(table, ["rematch"])
    return table.rematch or table


def set_abandoned(table: Table, device: Device, request: str, abandoned: bool) -> None:
    def plan(sheet: Sheet) -> list[Change]:
        if abandoned and sheet.standings.finished:
            raise Refusal("already_finished")
        return [Change(ABANDONED, sheet.shown.get(ABANDONED), abandoned or None)]

    entries.write(table, device, request, Kind.TABLE, plan)


def take_seat(table: Table, token: str, seat: int) -> Table:
    """Let a phone into this table and its rematches. Returns the latest, which is told."""
    with writing():
        if seat not in range(len(table.seats)):
            raise Refusal("no_such_seat", number=seat, last=len(table.seats) - 1)
        device = devices.let_in(table.group_id, token)
        device.player_id = table.seats[seat].player_id
        for latest in table.and_rematches():
            lock_row(latest)  # So that a rematch starting just now has this phone too.
            db.session.merge(Admission(table_id=latest.id, device_id=device.id))
        db.session.flush()

        def plan(sheet: Sheet) -> list[Change]:
            cell = f"{PHONE}{seat}"
            left = [
                Change(other, device.id, None)
                for other, holder in sheet.shown.items()
                if other.startswith(PHONE) and other != cell and holder == device.id
            ]
            return [Change(cell, sheet.shown.get(cell), device.id), *left]

        entries.write(latest, device, new_id(), Kind.TABLE, plan)
    return latest


def predecessor(table: Table) -> Table | None:
    """The game of which this one is the rematch."""
    return db.session.scalar(select(Table).filter_by(rematch_id=table.id))


def admitted(table: Table) -> list[Device]:
    query = select(Device).join(Admission).where(Admission.table_id == table.id)
    return list(db.session.scalars(query))


def unused_code() -> str:
    while db.session.scalar(select(Table.id).filter_by(code=(code := new_code()))):
        pass
    return code


def _started_by(token: str, request: str) -> Table | None:
    own = Table.group_id.in_([device.group_id for device in devices_of(token)])
    return db.session.scalar(select(Table).filter_by(request=request).where(own))


def _create(group_id: str, setup: Setup, player_ids: list[str], phones: list[Device]) -> Table:
    table = new_table(setup, player_ids, now())
    table.group_id, table.code = group_id, unused_code()
    db.session.add(table)
    db.session.flush()
    db.session.add_all(Admission(table_id=table.id, device_id=device.id) for device in phones)
    return table

"""Starting, joining and abandoning tables."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import ABANDONED, PHONE
from companion.store.dates import now
from companion.store.db.models import Admission, Device, Kind, Table
from companion.store.db.session import db, lock_group, lock_row, writing
from companion.store.groups import devices, players
from companion.store.groups.access import devices_of
from companion.store.ledger import entries
from companion.store.ledger.derived import Setup, new_table
from companion.store.ledger.sheet import Sheet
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
        player_ids = [player.id for player in players.seat(device.group_id, names)]
        table = create(device.group_id, setup, player_ids, [device])
        table.request = request
    return table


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


def admitted(table: Table) -> list[Device]:
    query = select(Device).join(Admission).where(Admission.table_id == table.id)
    return list(db.session.scalars(query))


def give_codes(table: Table) -> None:
    """One to join by and one to watch by. Both are typed into one box, so no two are alike."""
    while True:
        codes = new_code(), new_code()
        taken = select(Table.id).where(Table.code.in_(codes) | Table.watch_code.in_(codes))
        if codes[0] != codes[1] and not db.session.scalar(taken):
            table.code, table.watch_code = codes
            return


def _started_by(token: str, request: str) -> Table | None:
    own = Table.group_id.in_([device.group_id for device in devices_of(token)])
    return db.session.scalar(select(Table).filter_by(request=request).where(own))


def create(group_id: str, setup: Setup, player_ids: list[str], phones: list[Device]) -> Table:
    table = new_table(setup, player_ids, now())
    table.group_id = group_id
    give_codes(table)
    db.session.add(table)
    db.session.flush()
    db.session.add_all(Admission(table_id=table.id, device_id=device.id) for device in phones)
    return table

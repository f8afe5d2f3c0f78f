"""Starting, joining, abandoning and replaying tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import select

from companion.games import GAMES
from companion.games.game import Change, Value
from companion.games.refusal import Refusal
from companion.store import groups, ledger, players
from companion.store.access import devices_of
from companion.store.cells import ABANDONED, PHONE, REMATCH
from companion.store.database import db, lock_name, lock_row, writing
from companion.store.derived import mode_of, when_played
from companion.store.models import Admission, Device, Kind, Seat, Status, Table, now
from companion.store.names import clean_seating
from companion.store.sheet import Sheet
from companion.store.tokens import digest, new_code, new_id


@dataclass(frozen=True)
class Setup:
    game: str
    names: Sequence[str]
    options: dict[str, Value]
    time_zone: str | None = None


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def start(setup: Setup, token: str, device: Device | None, request: str | None = None) -> Table:
    """A new table in the device's group. Without a device, the token founds a group."""
    if setup.game not in GAMES:
        raise Refusal("no_such_game", games=", ".join(GAMES))
    if setup.time_zone and setup.time_zone not in time_zones():
        raise Refusal("no_such_time_zone")
    GAMES[setup.game].start(len(setup.names), setup.options)
    names = clean_seating(setup.names)
    with writing():
        lock_name(device.group_id if device else digest(token))
        if request and (table := _started_by(token, request)):
            return table
        device = device or groups.found(token)
        player_ids = [players.called(device.group_id, name).id for name in names]
        table = _lay(device.group_id, setup, player_ids, [device])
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
        setup = Setup(table.game, table.names, table.options, table.time_zone)
        player_ids = [seat.player_id for seat in table.seats]
        following = _lay(table.group_id, setup, player_ids, admitted(table))
        return [Change(REMATCH, sheet.shown.get(REMATCH), following.id)]

    with writing():
        lock_name(table.group_id)  # Or a renewal of the links could miss the new table.
        ledger.write(table, device, request, Kind.TABLE, plan)
    db.session.expire(table, ["rematch"])
    return table.rematch or table


def set_abandoned(table: Table, device: Device, request: str, abandoned: bool) -> None:
    def plan(sheet: Sheet) -> list[Change]:
        if abandoned and sheet.standings.finished:
            raise Refusal("already_finished")
        return [Change(ABANDONED, sheet.shown.get(ABANDONED), abandoned or None)]

    ledger.write(table, device, request, Kind.TABLE, plan)


def take_seat(table: Table, token: str, seat: int) -> Table:
    """Let a phone into this table and its rematches. Returns the latest, which is told."""
    with writing():
        if seat not in range(len(table.seats)):
            raise Refusal("no_such_seat", number=seat, last=len(table.seats) - 1)
        device = groups.let_in(table.group_id, token)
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

        ledger.write(latest, device, new_id(), Kind.TABLE, plan)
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


def _lay(group_id: str, setup: Setup, player_ids: list[str], devices: list[Device]) -> Table:
    played_at, played_on = when_played(now(), setup.time_zone, {})
    table = Table(
        group_id=group_id,
        game=setup.game,
        mode=mode_of(setup.game, setup.options),
        options=setup.options,
        started_at=played_at,
        played_at=played_at,
        played_on=played_on,
        time_zone=setup.time_zone,
        code=unused_code(),
        seats=[Seat(number=number, player_id=id) for number, id in enumerate(player_ids)],
    )
    db.session.add(table)
    db.session.flush()
    db.session.add_all(Admission(table_id=table.id, device_id=device.id) for device in devices)
    return table

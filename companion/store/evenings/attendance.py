"""Arriving, sitting out and leaving."""

from collections.abc import Sequence

from sqlalchemy import insert, select

from companion.games.evening.draw import PLAYERS
from companion.games.refusal import Refusal
from companion.store.db.models import Admission, Attendance, Device, Evening, Player, Seat
from companion.store.db.session import db, lock_group, writing
from companion.store.evenings import access
from companion.store.evenings.changing import change
from companion.store.evenings.evenings import count_refusal
from companion.store.evenings.room import Room, table_of
from companion.store.groups import devices, players

MOST_ON_THE_LIST = 2 * PLAYERS[-1]


def set_present(evening: Evening, player_id: str, present: bool) -> None:
    """From the next draw on. Whoever is seated stays seated."""

    def do(room: Room) -> None:
        players.find(evening.group_id, player_id)
        if present and not room.present.get(player_id) and len(room.here) >= PLAYERS[-1]:
            raise count_refusal()
        if player_id not in room.present and len(room.present) >= MOST_ON_THE_LIST:
            raise Refusal("list_full", most=MOST_ON_THE_LIST)
        db.session.merge(Attendance(evening_id=evening.id, player_id=player_id, present=present))

    known = db.session.get(Attendance, (evening.id, player_id))
    if not known or known.present != present:
        change(evening, None, do)


def add(evening: Evening, name: str) -> Player:
    with writing():
        lock_group(evening.group_id)
        [player] = players.seat(evening.group_id, [name])
        set_present(evening, player.id, True)
    return player


def join(join_token: str, token: str, player_id: str, name: str) -> Evening:
    """Lets a phone into the group, as the player whom it tapped or typed."""
    with writing():
        lock_group(access.invited_to(join_token, token).group_id)
        db.session.expire_all()  # The link may have been renewed while we waited.
        evening = access.invited_to(join_token, token)
        arrive(evening, devices.let_in(evening.group_id, token), player_id, name)
    return evening


def arrive(evening: Evening, device: Device, player_id: str, name: str) -> None:
    with writing():
        lock_group(evening.group_id)
        if player_id:
            set_present(evening, player_id, True)
        device.player_id = player_id or add(evening, name).id
        if table_id := table_of(evening, device.player_id):
            admit([table_id])


def admit(table_ids: Sequence[str]) -> None:
    """Every phone of those who sit there."""
    db.session.flush()
    phones = select(Seat.table_id, Device.id).join(Device, Device.player_id == Seat.player_id)
    known = select(Admission).filter_by(table_id=Seat.table_id, device_id=Device.id).exists()
    new = phones.where(Seat.table_id.in_(table_ids), ~known).distinct()
    db.session.execute(insert(Admission).from_select(["table_id", "device_id"], new))

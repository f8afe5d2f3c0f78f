"""Arriving, sitting out and leaving."""

from companion.games.evening.draw import PLAYERS
from companion.games.refusal import Refusal
from companion.store.db.models import Attendance, Device, Evening, Player
from companion.store.db.session import db, lock_group, writing
from companion.store.evenings import access
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import EveningState, attendance, table_of
from companion.store.evenings.evenings import player_count_refusal
from companion.store.groups import devices, players

MOST_ON_THE_LIST = 2 * PLAYERS[-1]


def set_present(evening: Evening, player_id: str, present: bool, by: Device | None = None) -> None:
    """Mark a player present or absent from the next draw on. Anybody seated stays seated."""

    def do(state: EveningState) -> None:
        players.find(evening.group_id, player_id)
        if present and not state.present.get(player_id) and len(state.here) >= PLAYERS[-1]:
            raise player_count_refusal()
        if player_id not in state.present and len(state.present) >= MOST_ON_THE_LIST:
            raise Refusal("list_full", most=MOST_ON_THE_LIST)
        now = Attendance(evening_id=evening.id, player_id=player_id, present=present)
        now.brought_in_by = by.id if by else None
        db.session.merge(now)

    known = db.session.get(Attendance, (evening.id, player_id))
    if not known or known.present != present:
        change(evening, None, do)


def add(evening: Evening, name: str) -> Player:
    """Mark the named player present at the evening, adding them to the group if they are new."""
    with writing():
        lock_group(evening.group_id)
        [player] = players.find_or_add(evening.group_id, [name])
        set_present(evening, player.id, True)
    return player


def join(join_token: str, token: str, player_id: str, name: str) -> Evening:
    """Let a phone into the evening's group, as the player whose name it tapped or typed."""
    with writing():
        lock_group(access.invited_to(join_token, token).group_id)
        db.session.expire_all()  # The link may have been renewed while we waited.
        evening = access.invited_to(join_token, token)
        arrive(evening, devices.let_in(evening.group_id, token), player_id, name)
    return evening


def arrive(evening: Evening, device: Device, player_id: str, typed: str) -> None:
    """Mark the tapped or typed player present, and make this device that player's phone."""
    with writing():
        lock_group(evening.group_id)
        listed = attendance(evening)
        if not player_id:
            [player] = players.find_or_add(evening.group_id, [typed])
            if (player_id := player.id) in listed and player_id != device.player_id:
                raise Refusal("on_the_list_already", name=player.name)
        if device.player_id != player_id:
            _take_back_arrival(evening, device)
        set_present(evening, player_id, True, by=device)
        device.player_id = player_id
        if table_id := table_of(evening, player_id):
            devices.admit_seated([table_id])


def _take_back_arrival(evening: Evening, device: Device) -> None:
    """Remove the device's previous player from the evening, if the device added them by mistake.

    A player who has a seat in the latest sitting is taken to be there, and stays.
    """
    mistake = db.session.get(Attendance, (evening.id, device.player_id or ""))
    if mistake and mistake.brought_in_by == device.id and not table_of(evening, mistake.player_id):
        change(evening, None, lambda _: db.session.delete(mistake))

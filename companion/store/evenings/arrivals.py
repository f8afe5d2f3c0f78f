"""A phone saying who it is at an evening, and mending or removing a name that is wrong."""

from typing import NamedTuple

from sqlalchemy import exists, select

from companion.games.refusal import Refusal
from companion.store.db.models import Attendance, Device, Evening, Player, Seat, Table
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import NotAllowed
from companion.store.evenings import access, seats
from companion.store.evenings.attendance import set_present, with_a_phone
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import EveningState, attendance, read, table_of
from companion.store.groups import devices, players
from companion.store.names import look_alike


class Who(NamedTuple):
    """Who a phone says that it is: the player whom it tapped, or else the name that it typed."""

    player_id: str
    name: str
    same_person: bool | None = None
    """Its answer, if it was asked whether its earlier name was a slip for this one."""


def join(join_token: str, token: str, who: Who) -> Evening:
    """Let a phone into the evening's group, as the player whose name it tapped or typed."""
    with writing():
        lock_group(access.invited_to(join_token, token).group_id)
        db.session.expire_all()  # The link may have been renewed while we waited.
        evening = access.invited_to(join_token, token)
        arrive(evening, devices.let_in(evening.group_id, token), who)
    return evening


def arrive(evening: Evening, device: Device, who: Who) -> None:
    """Mark the tapped or typed player present, and make this device that player's phone.

    If the name is like one that this device added, it mends that name instead.
    """
    with writing():
        lock_group(evening.group_id)
        meant = players.find(evening.group_id, who.player_id) if who.player_id else None
        named = meant or players.named(evening.group_id, who.name)
        if not meant and named and named.id in attendance(evening) and named != device.player:
            raise Refusal("on_the_list_already", name=named.name)
        name, slip = named.name if named else who.name, own_addition(evening, device)
        if slip and slip != named and _is_a_slip(evening, slip, named, name, who.same_person):
            rename(evening, slip.id, name, same_person=True)
        [player] = players.find_or_add(evening.group_id, [name], attendance(evening))
        if device.player_id != player.id:
            _take_back_arrival(evening, device)
        set_present(evening, player.id, True, by=device)
        device.player_id = player.id
        if table_id := table_of(evening, player.id):
            devices.admit_seated([table_id])


def own_addition(evening: Evening, device: Device) -> Player | None:
    """Return the device's player if it added them to the list, and they have no other history."""
    row = db.session.get(Attendance, (evening.id, device.player_id or ""))
    is_own = row and row.added_by == device.id and _is_only_at(evening, row.player_id)
    return device.player if is_own else None


def respell(evening: Evening, device: Device, typed: str, same_person: bool | None) -> None:
    """Change the name that this device added. Any other name is for a host to change."""
    with writing():
        lock_group(evening.group_id)
        if not (own := own_addition(evening, device)):
            raise NotAllowed("host_only")
        if (
            (named := players.named(evening.group_id, typed))
            and named != own
            and named.id in attendance(evening)
        ):
            raise Refusal("on_the_list_already", name=named.name)
        rename(evening, own.id, typed, same_person)


def rename(evening: Evening, player_id: str, typed: str, same_person: bool | None) -> None:
    """Change a listed player's name, keeping their seats and scores.

    If the group has a player of that name, and this one has no other history, the two become one.
    If that would hand over a game, it first asks whether they are the `same_person`.
    """

    def do(state: EveningState) -> None:
        if player_id not in state.names:
            raise Refusal("no_such_player")
        player, meant = (
            players.find(evening.group_id, player_id),
            players.named(evening.group_id, typed),
        )
        if not meant or meant == player:
            players.rename(player, typed)
        elif not _is_only_at(evening, player_id) or _sat_apart(evening, player, meant):
            raise Refusal("another_player_tonight", name=meant.name)
        elif same_person is None and state.has_played(player_id):
            raise Refusal("same_person", own=player.name, name=meant.name)
        elif same_person is not False:
            players.merge(evening.group_id, player_id, meant.id)
            if player_id in state.here:
                set_present(evening, meant.id, True)

    change(evening, None, do)


def remove(evening: Evening, host: Device, player_id: str) -> None:
    """Take a name off the list, and out of its seat. Refuse if that player has played.

    A player with no history at all leaves the group too.
    """

    def do(state: EveningState) -> None:
        if not (row := db.session.get(Attendance, (evening.id, player_id))):
            return
        if state.has_played(player_id):
            raise Refusal("has_played_tonight", name=state.names[player_id])
        seats.unseat(state, host, player_id)
        db.session.delete(row)
        player = players.find(evening.group_id, player_id)
        if _is_only_at(evening, player_id) and not players.has_games(player):
            players.remove(evening.group_id, player_id)

    change(evening, None, do)


def _is_a_slip(
    evening: Evening, own: Player, named: Player | None, name: str, answer: bool | None
) -> bool:
    """Return whether a phone's own player was a slip for `name`, which is that of `named` if any.

    Paul and Paula look alike too, so this asks before it hands over a game or another phone's name.
    """
    if not look_alike(own.name, name) or _sat_apart(evening, own, named):
        return False
    if answer is not None:
        return answer
    if read(evening).has_played(own.id) or (named and named.id in with_a_phone(evening)):
        raise Refusal("same_person", own=own.name, name=name)
    return True


def _is_only_at(evening: Evening, player_id: str) -> bool:
    """Return whether the player has no game and no evening apart from this one."""
    at_table = (Seat.table_id == Table.id) & Table.evening_id.is_distinct_from(evening.id)
    played = exists().where(Seat.player_id == player_id, at_table)
    listed = exists().where(Attendance.player_id == player_id, Attendance.evening_id != evening.id)
    return not db.session.scalar(select(played | listed))


def _sat_apart(evening: Evening, one: Player, other: Player | None) -> bool:
    """Return whether both had a seat in the same sitting, and so must be two people."""
    own = select(Table.sitting).filter_by(evening_id=evening.id).join(Seat)
    sittings = [
        set(db.session.scalars(own.where(Seat.player_id == each.id))) if each else set()
        for each in (one, other)
    ]
    return not sittings[0].isdisjoint(sittings[1])


def _take_back_arrival(evening: Evening, device: Device) -> None:
    """Remove the device's previous player from the evening, if the device added them by mistake.

    A player who has a seat in the latest sitting, or an adjustment, is taken to be there and stays.
    """
    row = db.session.get(Attendance, (evening.id, device.player_id or ""))
    if not row or row.brought_in_by != device.id:
        return
    if not (row.adjustments or table_of(evening, row.player_id)):
        change(evening, None, lambda _: db.session.delete(row))

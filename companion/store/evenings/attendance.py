"""An evening's list: who is present, and who must stay at one table."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlalchemy import select

from companion.games import GAMES
from companion.games.evening.draw import PLAYERS, SMALLEST_TABLE, table_sizes
from companion.games.refusal import Refusal
from companion.store.db.models import Attendance, Device, Evening, Player
from companion.store.db.session import db, lock_group, writing
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import EveningState, attendance
from companion.store.evenings.evenings import player_count_refusal
from companion.store.groups import players
from companion.store.names import check_seating, name_key

MOST_ON_THE_LIST = 2 * PLAYERS[-1]


def set_present(evening: Evening, player_id: str, present: bool, by: Device | None = None) -> None:
    """Mark a player present or absent from the next draw on. Anybody seated stays seated."""

    def do(state: EveningState) -> None:
        if present and player_id not in state.here and len(state.here) >= PLAYERS[-1]:
            raise player_count_refusal()
        row = row_of(evening, state, player_id)
        row.present, row.brought_in_by = present, by.id if by else row.brought_in_by
        if by and not known:
            row.added_by = by.id

    known = db.session.get(Attendance, (evening.id, player_id))
    if not known or known.present != present:
        change(evening, None, do)


def add(evening: Evening, name: str) -> Player:
    """Mark the named player present at the evening, adding them to the group if they are new."""
    with writing():
        lock_group(evening.group_id)
        [player] = players.find_or_add(evening.group_id, [name], attendance(evening))
        set_present(evening, player.id, True)
    return player


def set_all_present(evening: Evening, names: Sequence[str]) -> None:
    """Mark exactly the named players present, adding any who are new to the list or the group."""

    def do(state: EveningState) -> None:
        if len(names) > PLAYERS[-1]:
            raise player_count_refusal()
        check_seating(names)
        here = {player.id for player in players.find_or_add(evening.group_id, names)}
        if len(everybody := here | state.listed.keys()) > MOST_ON_THE_LIST:
            raise Refusal("list_full", most=MOST_ON_THE_LIST)
        for player_id in everybody:
            row_of(evening, state, player_id).present = player_id in here

    change(evening, None, do)


def fix_tables(evening: Evening, fixed: Mapping[str, int | None]) -> None:
    """Keep each of these players at the given table from the next draw on. None frees them."""

    def do(state: EveningState) -> None:
        wanted = Counter(filter(None, {**state.fixed, **fixed}.values()))
        sizes = _likely_sizes(evening, len(state.here))
        for player_id, number in fixed.items():
            if number is not None and not 0 < number <= len(sizes):
                raise Refusal("no_such_table_number", most=len(sizes))
            if number and wanted[number] > sizes[-1]:
                raise Refusal("table_overbooked", number=number, most=sizes[-1])
            row_of(evening, state, player_id).fixed_table = number

    change(evening, None, do)


def id_of(state: EveningState, name: str) -> str:
    """Return the id of the evening's player who has this name, or refuse."""
    for player_id, known in state.names.items():
        if name_key(known) == name_key(name):
            return player_id
    raise Refusal("not_at_the_evening", name=name[:100])


def with_a_phone(evening: Evening) -> set[str]:
    """Return the ids of the listed players whose name some phone has taken."""
    taken = select(Device.player_id).where(Device.player_id.in_(attendance(evening)))
    return set(filter(None, db.session.scalars(taken)))


def row_of(evening: Evening, state: EveningState, player_id: str) -> Attendance:
    """Return the player's row in the list. If they have none, list them as absent."""
    if row := db.session.get(Attendance, (evening.id, player_id)):
        return row
    players.find(evening.group_id, player_id)
    if len(state.listed) >= MOST_ON_THE_LIST:
        raise Refusal("list_full", most=MOST_ON_THE_LIST)
    row = Attendance(evening_id=evening.id, player_id=player_id, present=False, adjustments=[])
    db.session.add(row)
    return row


def _likely_sizes(evening: Evening, present: int) -> list[int]:
    """Return the sizes of the next draw's tables, or a full room's if too few have come yet."""
    if present < PLAYERS[0]:
        return [SMALLEST_TABLE] * (PLAYERS[-1] // SMALLEST_TABLE)
    return table_sizes(present, GAMES[evening.game].players[-1])

"""An evening's tables that lose the network: noticing it, and keeping the scores that come late."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError

from companion.store.dates import now
from companion.store.db.models import Device, Evening, ReplacedTable, Status, Table
from companion.store.db.session import db, writing
from companion.store.errors import NotFound
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import EveningState
from companion.store.groups import devices, players
from companion.store.groups.access.visits import Visit
from companion.store.ledger.state.derived import Setup, new_table
from companion.store.ledger.tables.starting import give_codes
from companion.store.names import check_seating
from companion.store.tokens import digest

CONNECTED_FOR = timedelta(seconds=25)
"""How long a table counts as connected after a sign of life. A pad gives one every 10 seconds."""

_NOTED_EVERY = timedelta(seconds=8)


def note_connected(visit: Visit) -> None:
    """Record that a player's phone is connected, if this is their open table at an evening."""
    table = visit.table
    if not (table.sitting and table.status == Status.OPEN and visit.seat is not None):
        return
    if not table.heard_at or now() - table.heard_at > _NOTED_EVERY:
        with suppress(OperationalError), writing():  # A full disk must not end the stream.
            db.session.execute(update(Table).filter_by(id=table.id).values(heard_at=now()))


def connected(evening_id: str) -> set[str]:
    """Return the ids of the evening's tables at which a player's phone is connected."""
    own = select(Table.id).filter_by(evening_id=evening_id)
    return set(db.session.scalars(own.where(Table.heard_at > now() - CONNECTED_FOR)))


def replaced_for(evening: Evening, player_id: str | None) -> list[str]:
    """Return the ids of the tables that the player had in earlier draws of the latest sitting."""
    query = select(ReplacedTable).filter_by(evening_id=evening.id, sitting=evening.drawn)
    return [each.id for each in db.session.scalars(query) if player_id in each.player_ids]


def meet_replaced(token: str, table_id: str, *, has_an_entry: bool) -> bool:
    """Handle a group member's request for a table that is gone. Return whether it is now back.

    If a new draw replaced it, and the phone has an entry for it, it comes back outside the
    standings, so that the entry has somewhere to go. Without an entry, this refuses and says why.
    """
    query = select(ReplacedTable, Evening).join(Evening).where(ReplacedTable.id == table_id)
    member = (Device.group_id == Evening.group_id) & (Device.token_digest == digest(token))
    if not (found := db.session.execute(query.join(Device, member)).first()):
        return False
    replaced, evening = found
    if not has_an_entry:
        raise NotFound("draw_changed")

    def do(_state: EveningState) -> None:
        if not db.session.get(Table, table_id):
            setup = Setup(evening.game, evening.options, evening.time_zone)
            table = new_table(setup, _players_of(replaced, evening.group_id), now(), table_id)
            table.group_id, table.evening_id = evening.group_id, evening.id
            table.began_offline = True
            give_codes(table)
            db.session.add(table)
            devices.admit_seated([table_id])

    change(evening, None, do)
    return True


def _players_of(replaced: ReplacedTable, group_id: str) -> list[str]:
    """Return the ids of a replaced table's players, finding or adding again any who have gone."""
    names = [
        player.name if (player := players.get(group_id, id)) else name
        for id, name in zip(replaced.player_ids, replaced.names, strict=True)
    ]
    check_seating(names)
    return [player.id for player in players.find_or_add(group_id, names)]

"""Moving a game to another group, with its players and the phones that joined it."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import REMATCH
from companion.store.db.models import (
    Admission,
    Device,
    Entry,
    Group,
    Kind,
    Player,
    Seat,
    Status,
    Table,
)
from companion.store.db.session import db, writing
from companion.store.groups import colours, devices, rematch_chains
from companion.store.groups.access import roles, visits
from companion.store.ledger.entries import evening_updates, recording
from companion.store.ledger.history import listing
from companion.store.ledger.tables import rematches
from companion.store.regrouping import handing_over, matching
from companion.store.tokens import new_id, new_uuid


def move(table_id: str, token: str, source_id: str, into_id: str | None, whole_run: bool) -> str:
    """Move a game into a group that the token hosts, or a new one, and return that group's id.

    `whole_run` moves its whole rematch chain. A game that has already left the source stays where
    it is, so a double tap moves it only once.
    """
    with writing():
        handing_over.lock_both(source_id, into_id or source_id)
        visit = visits.as_member(token, table_id)
        table, host = visit.table, visit.host()
        if table.group_id != source_id or into_id == source_id:
            return table.group_id
        there = roles.require_host(token, into_id) if into_id else devices.host_new_group(token)
        into_id = there.group_id
        ids = rematch_chains.whole(table) if whole_run else [table.id]
        tables = list(listing.by_ids(ids))
        handing_over.lock_tables(Table.id.in_(ids))
        handing_over.stop_imports(into_id)
        _keep_uuids_apart(tables, into_id)
        if not whole_run:
            _leave_chain(table, host)
        for each in tables:
            _leave_evening(each)
        players = _players_there(ids, into_id)
        phones = _phones_there(ids, source_id, into_id, players)
        handing_over.hand_over(Table.id.in_(ids), into_id, players, phones)
    return into_id


def _keep_uuids_apart(tables: Sequence[Table], group_id: str) -> None:
    """Refuse if the group already has one of these games.

    A deleted copy gets a new uuid instead.
    """
    by_uuid = {table.uuid: table for table in tables}
    for copy in db.session.scalars(listing.in_group(group_id).where(Table.uuid.in_(by_uuid))):
        if copy.status != Status.DELETED:
            raise Refusal("already_there")
        copy.uuid = new_uuid()


def _leave_chain(table: Table, host: Device) -> None:
    """Take the table out of its rematch chain, since no link may lead into another group."""

    def lead(game: Table, to: str | None) -> None:
        change = Change(REMATCH, game.cells.get(REMATCH), to)
        recording.write(game, host, new_id(), Kind.TABLE, lambda _: [change])

    if before := rematches.predecessor(table):
        lead(before, table.rematch_id)
    if table.rematch_id:
        lead(table, None)
    table.run_id = new_id()  # Not its own id, which the games left behind may have as their run_id.


def _leave_evening(table: Table) -> None:
    if evening_id := table.evening_id:
        table.evening_id = table.sitting = table.table_number = None
        evening_updates.notify(evening_id)


def _players_there(table_ids: list[str], group_id: str) -> dict[Player, Player]:
    """Map the tables' players to players of the group, adding any who are missing.

    This includes those who had no seat but made entries, since the log names them.
    """
    seated = select(Seat.player_id).where(Seat.table_id.in_(table_ids))
    authors = select(Entry.player_id).where(Entry.table_id.in_(table_ids))
    arriving = db.session.scalars(select(Player).where(Player.id.in_(seated.union(authors)))).all()
    players, free = matching.match(arriving, group_id), colours.for_newcomers(group_id)
    for player in arriving:
        if player not in players:
            uuid = matching.free_uuid(player, group_id)
            players[player] = Player(group_id=group_id, name=player.name, key=player.key, uuid=uuid)
            players[player].former_keys, players[player].hidden = player.former_keys, player.hidden
            players[player].colour = next(free)
            db.session.add(players[player])
    db.session.flush()
    return players


def _phones_there(
    table_ids: list[str], source_id: str, group_id: str, players: dict[Player, Player]
) -> dict[str, str | None]:
    """Map each source device's id to its id in the group, or to None if it has none there.

    Phones that joined these tables are let into the group, as if they had scanned a code there,
    unless the group has revoked them.
    """
    admitted = select(Admission.device_id).where(Admission.table_id.in_(table_ids))
    joined = set(db.session.scalars(admitted))
    known = {device.token_digest: device for device in devices.devices_in(group_id)}
    revoked = db.session.get_one(Group, group_id).revoked
    phones: dict[str, str | None] = {}
    for device in devices.devices_in(source_id):
        there = known.get(device.token_digest)
        may_enter = not device.script and device.token_digest not in revoked
        if not there and device.id in joined and may_enter:
            there = Device(id=new_id(), group_id=group_id, token_digest=device.token_digest)
            db.session.add(there)
        if there:
            there.label = there.label or device.label
            if device.player and not there.player_id:
                there.player = players.get(device.player)
        phones[device.id] = there.id if there else None
    return phones

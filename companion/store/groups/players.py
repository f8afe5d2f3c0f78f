"""A group's players: finding, renaming and merging them."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import aliased

from companion.games.refusal import Refusal
from companion.store.db.models import Device, Entry, Group, Player, Result, Seat, Status, Table
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import NotFound
from companion.store.groups import summaries
from companion.store.names import clean_name, name_key


def seat(group_id: str, typed: Sequence[str]) -> list[Player]:
    """Who is meant by each name. Anybody unknown is added.

    An old name finds its player, unless that player is at the table by another name too.
    """
    names = [clean_name(name) for name in typed]
    with writing():
        known = db.session.scalars(select(Player).filter_by(group_id=group_id)).all()
        by_key = {player.key: player for player in known}
        seated = {by_key.get(name_key(name)) for name in names}
        for name in names:
            if (key := name_key(name)) not in by_key:
                once = (p for p in known if key in p.former_keys and p not in seated)
                by_key[key] = next(once, None) or Player(group_id=group_id, name=name, key=key)
                seated.add(by_key[key])
        players = [by_key[name_key(name)] for name in names]
        for player in players:
            player.import_id = None  # An import under way may have brought them; now they stay.
        db.session.add_all(players)
        db.session.flush()
    return players


def find(group: Group, player_id: str) -> Player:
    for player in group.players:
        if player.id == player_id:
            return player
    raise NotFound("no_such_player")


def rename(player: Player, typed: str) -> None:
    name = clean_name(typed)
    key = name_key(name)
    with writing():
        lock_group(player.group_id)
        if _with_key(player.group_id, key) not in (None, player):
            raise Refusal("name_taken", name=name)
        player.former_keys = sorted({*player.former_keys, player.key} - {key})
        player.name, player.key = name, key


def merge(player: Player, into: Player) -> None:
    """Everything of the first becomes the second's."""
    if player is into:
        raise Refusal("merge_with_self")
    with writing():
        lock_group(player.group_id)
        if table := _shared_table(player, into):
            code = "shared_a_deleted_table" if table.status == Status.DELETED else "shared_a_table"
            raise Refusal(code, name=player.name, other=into.name, day=table.played_on)
        for model in (Seat, Result, Entry, Device):
            db.session.execute(
                update(model).filter_by(player_id=player.id).values(player_id=into.id)
            )
        into.former_keys = sorted({*into.former_keys, *player.former_keys, player.key} - {into.key})
        db.session.delete(player)
        summaries.forget(into.group_id)


def _with_key(group_id: str, key: str) -> Player | None:
    return db.session.scalar(select(Player).filter_by(group_id=group_id, key=key))


def _shared_table(one: Player, other: Player) -> Table | None:
    first, second = aliased(Seat), aliased(Seat)
    query = (
        select(Table)
        .join(first, (first.table_id == Table.id) & (first.player_id == one.id))
        .join(second, (second.table_id == Table.id) & (second.player_id == other.id))
    )
    return db.session.scalar(
        query.order_by(Table.status == Status.DELETED, Table.played_at).limit(1)
    )

"""A group's players: finding, renaming, merging, hiding and removing them."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import aliased

from companion.games.refusal import Refusal
from companion.store.db.models import (
    Attendance,
    Device,
    Entry,
    Player,
    Result,
    Seat,
    Status,
    Table,
    published,
)
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import NotFound
from companion.store.groups import colours, summaries
from companion.store.names import clean_name, dictionary_order, name_key


class Listed(NamedTuple):
    """What a list needs to show a player. It is far quicker to load than a Player."""

    name: str
    colour: int
    hidden: bool


def find_or_add(group_id: str, typed: Sequence[str], present: Container[str] = ()) -> list[Player]:
    """Return the group's player for each typed name, adding any who are new.

    A former name finds its player, unless another of these names has already found them.
    Nor does it find a player whose id is in `present`, since they are here under their new name.
    """
    names = [clean_name(name) for name in typed]
    with writing():
        known = db.session.scalars(select(Player).filter_by(group_id=group_id)).all()
        by_key = {player.key: player for player in known}
        seated = {by_key.get(name_key(name)) for name in names}
        seated |= {player for player in known if player.id in present}
        free = colours.least_used(player.colour for player in known)
        for name in names:
            if (key := name_key(name)) not in by_key:
                once = (p for p in known if key in p.former_keys and p not in seated)
                by_key[key] = next(once, None) or Player(
                    group_id=group_id, name=name, key=key, colour=next(free)
                )
                seated.add(by_key[key])
        players = [by_key[name_key(name)] for name in names]
        for player in players:
            player.import_id = None  # Keep them even if an unfinished import added them.
        db.session.add_all(players)
        db.session.flush()
    return players


def listed_in(group_id: str) -> dict[str, Listed]:
    """Return the group's players by id, in dictionary order."""
    query = select(Player.id, Player.name, Player.colour, Player.hidden).where(published(Player))
    rows = db.session.execute(query.filter_by(group_id=group_id))
    in_order = sorted(rows, key=lambda row: dictionary_order(row.name))
    return {id: Listed(name, colour, hidden) for id, name, colour, hidden in in_order}


def get(group_id: str, player_id: str) -> Player | None:
    query = select(Player).filter_by(group_id=group_id, id=player_id)
    return db.session.scalar(query.where(published(Player)))


def named(group_id: str, typed: str) -> Player | None:
    """Return the player who now has this name, if any. Refuse a name that is not valid."""
    key = name_key(clean_name(typed))
    return db.session.scalar(select(Player).filter_by(group_id=group_id, key=key))


def find(group_id: str, player_id: str) -> Player:
    if player := get(group_id, player_id):
        return player
    raise NotFound("no_such_player")


def rename(player: Player, typed: str) -> None:
    name = clean_name(typed)
    key = name_key(name)
    with writing():
        lock_group(player.group_id)
        if named(player.group_id, name) not in (None, player):
            raise Refusal("name_taken", name=name)
        player.former_keys = sorted({*player.former_keys, player.key} - {key})
        player.name, player.key = name, key


def check_merge(player: Player, into: Player) -> None:
    if player is into:
        raise Refusal("merge_with_self")
    if table := _shared_table(player, into):
        code = "shared_a_deleted_table" if table.status == Status.DELETED else "shared_a_table"
        raise Refusal(code, name=player.name, other=into.name, day=table.played_on)


def merge(group_id: str, player_id: str, into_id: str) -> None:
    """Move everything of one player to another, and delete the first.

    If the first player is already gone, do nothing, so that a retry is no error.
    """
    with writing():
        lock_group(group_id)
        into = find(group_id, into_id)
        if not (player := get(group_id, player_id)):
            return
        check_merge(player, into)
        for model in (Seat, Result, Entry, Device):
            db.session.execute(
                update(model).filter_by(player_id=player.id).values(player_id=into.id)
            )
        inherit_names(into, player)
        transfer_attendance(player, into)
        db.session.delete(player)
        summaries.invalidate(group_id)


def inherit_names(heir: Player, player: Player) -> None:
    """Add a player's names to the former names of `heir`, the player they are merged into.

    `heir` stays hidden only if both were.
    """
    heir.former_keys = sorted({*heir.former_keys, *player.former_keys, player.key} - {heir.key})
    heir.hidden = heir.hidden and player.hidden


def set_former_key(group_id: str, player_id: str, key: str, finds_them: bool) -> None:
    """Let another name find this player from now on, or stop it from doing so."""
    if player := get(group_id, player_id):
        others = set(player.former_keys) - {key}
        player.former_keys = sorted(others | {key} - {player.key} if finds_them else others)


def transfer_attendance(player: Player, heir: Player) -> None:
    """Move a player's places on evenings' lists to `heir`, or add them to the heir's own."""
    for row in db.session.scalars(select(Attendance).filter_by(player_id=player.id)).all():
        if own := db.session.get(Attendance, (row.evening_id, heir.id)):
            own.fixed_table = own.fixed_table or row.fixed_table
            own.gain_adjustments(row.adjustments)
        else:
            row.player_id = heir.id
    db.session.flush()


def set_hidden(player: Player, hidden: bool) -> None:
    with writing():
        player.hidden = hidden


def unhide(player_ids: Sequence[str]) -> None:
    """Unhide these players, since somebody who sits down to play has not left after all."""
    returning = update(Player).where(Player.id.in_(player_ids), Player.hidden)
    db.session.execute(returning.values(hidden=False))


def has_games(player: Player, but: Table | None = None) -> bool:
    """Return whether the player has a seat at any table other than `but`.

    Deleted games count, since they can be brought back.
    """
    seats = exists().where(Seat.player_id == player.id, Seat.table_id != (but.id if but else ""))
    return bool(db.session.scalar(select(seats)))


def is_known(group_id: str, name: str) -> bool:
    """Return whether any player of the group has this name, or once had it."""
    key, known = name_key(name), db.session.scalars(select(Player).filter_by(group_id=group_id))
    return any(key in (player.key, *player.former_keys) for player in known.all())


def remove(group_id: str, player_id: str) -> None:
    with writing():
        lock_group(group_id)
        if not (player := get(group_id, player_id)):
            return
        if has_games(player):
            raise Refusal("has_games", name=player.name)
        for model in (Entry, Device):
            db.session.execute(update(model).filter_by(player_id=player.id).values(player_id=None))
        db.session.execute(delete(Player).filter_by(id=player.id))


def _shared_table(one: Player, other: Player) -> Table | None:
    """Return a table at which both players sat, preferring one that is not deleted."""
    first, second = aliased(Seat), aliased(Seat)
    query = (
        select(Table)
        .join(first, (first.table_id == Table.id) & (first.player_id == one.id))
        .join(second, (second.table_id == Table.id) & (second.player_id == other.id))
    )
    return db.session.scalar(
        query.order_by(Table.status == Status.DELETED, Table.played_at).limit(1)
    )

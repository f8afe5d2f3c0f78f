"""Creating, naming and deleting groups."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy import delete as sql_delete

from companion.games.refusal import Refusal
from companion.store.db import notifications
from companion.store.db.models import (
    FOUNDING_PREFIX,
    Device,
    Evening,
    Group,
    Import,
    Player,
    Status,
    Table,
    group_is_published,
    published,
)
from companion.store.db.session import db, let_others_write, lock_group, lock_row, writing
from companion.store.errors import NotFound
from companion.store.groups.access.credentials import link_credential, watch_credential
from companion.store.names import clean_name, name_key
from companion.store.tokens import new_id, new_token

_BATCH_SIZE = 100


def create(
    name: str | None = None, id: str | None = None, founded_at: datetime | None = None
) -> Group:
    """Create a group. It gets a new id if `id` is missing or already taken."""
    with writing():
        free = id and not db.session.get(Group, id)
        group = Group(id=id if free else None, name=name, founded_at=founded_at)
        db.session.add(group)
        db.session.flush()
    return group


def rename(group: Group, typed: str) -> None:
    with writing():
        group.name = clean_name(typed) if typed.strip() else None


def share_leaderboard(group: Group, shared: bool) -> None:
    """Turn the public leaderboard link on or off. A link that was turned off never works again."""
    with writing():
        lock_row(group)
        group.board_token = (group.board_token or new_token()) if shared else None


def every_group() -> list[tuple[Group, int]]:
    """Return every group with its number of tables. Only the command line may see them all."""
    kept = (Table.group_id == Group.id) & published(Table) & (Table.status != Status.DELETED)
    query = select(Group, func.count(Table.id)).outerjoin(Table, kept).group_by(Group.id)
    query = query.where(group_is_published())
    return [(group, count) for group, count in db.session.execute(query.order_by(Group.founded_at))]


def any_exists() -> bool:
    return db.session.scalar(select(Group.id).where(group_is_published()).limit(1)) is not None


def find(id_or_name: str) -> Group:
    by_id = select(Group).filter_by(id=id_or_name).where(group_is_published())
    if id_or_name.isascii() and (group := db.session.scalar(by_id)):
        return group
    key = name_key(id_or_name)
    named = [group for group, _ in every_group() if group.name and name_key(group.name) == key]
    if len(named) > 1:
        raise Refusal("ambiguous_group", name=id_or_name, ids=", ".join(g.id for g in named))
    if not named:
        raise NotFound("no_such_group")
    return named[0]


def close(group_id: str) -> None:
    """Hide a group and shut everybody out of it, in one commit. It is then as good as deleted.

    It looks like a group whose import was killed, so the same clean-up can erase it.
    """
    with writing():
        lock_group(group_id)
        if not (group := db.session.get(Group, group_id)):
            return
        for device_id in db.session.scalars(select(Device.id).filter_by(group_id=group_id)):
            notifications.end_streams(device_id)
        links = select(Evening.id, Evening.watch_token).filter_by(group_id=group_id)
        notifications.end_streams(*(link_credential(*link) for link in db.session.execute(links)))
        db.session.execute(sql_delete(Device).filter_by(group_id=group_id))
        for model in (Table, Evening):
            linked = update(model).where(model.group_id == group_id, model.code.is_not(None))
            db.session.execute(linked.values(code=None, watch_code=None))
        group.recovery_digest = group.board_token = None
        db.session.add(closed := Import(id=f"{FOUNDING_PREFIX}{new_id()}", group_id=group_id))
        db.session.flush()
        closed.touched_at = None


def delete(group_id: str) -> None:
    """Delete the group and everything in it, for good.

    The tables are deleted in batches, so that other groups need not wait.
    """
    close(group_id)
    delete_tables(Table.group_id == group_id)
    with writing():
        lock_group(group_id)
        for model in (Table, Player):
            db.session.execute(sql_delete(model).where(model.group_id == group_id))
        db.session.execute(sql_delete(Group).where(Group.id == group_id))


def delete_tables(
    which: ColumnElement[bool], between: Callable[[], None] = let_others_write
) -> None:
    """Erase the matching tables in batches, calling `between` between the batches."""
    while True:
        with writing():
            tables = db.session.scalars(select(Table).where(which).limit(_BATCH_SIZE)).all()
            for table in tables:
                notifications.end_streams(watch_credential(table))
            db.session.execute(sql_delete(Table).where(Table.id.in_(t.id for t in tables)))
        if len(tables) < _BATCH_SIZE:
            return
        between()

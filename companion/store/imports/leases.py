"""Leases, which let one import at a time write to a group.

A lease is a row in `imports`, renewed by a heartbeat. It is dead once it is cancelled or its
heartbeat stops, and whatever its import stored is then deleted.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from flask import current_app
from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.exc import SQLAlchemyError

from companion.store.dates import now
from companion.store.db import disk_space
from companion.store.db.models import (
    FOUNDING_PREFIX,
    Evening,
    Group,
    Import,
    Player,
    Table,
    group_is_published,
)
from companion.store.db.session import db, let_others_write, lock_group, writing
from companion.store.groups import groups
from companion.store.names import name_key
from companion.store.tokens import new_id

_LEASE_LASTS = timedelta(seconds=10)
_POLL_SECONDS = 0.5
_UNSYNCED = {"synchronize_session": False}


def take(group_id: str) -> str:
    """Wait until no other import holds the group's lease, then take it and return its id."""
    while True:
        with writing():
            lock_group(group_id)
            alive = select(Import.id).filter_by(group_id=group_id).where(~_dead())
            if not db.session.scalar(alive):
                _cancel(Import.group_id == group_id)
                db.session.add(own := Import(id=new_id(), group_id=group_id))
                return own.id
        time.sleep(_POLL_SECONDS)


def take_for_new_group(group: Group) -> str:
    """Take a lease that keeps a new group hidden, and return its id.

    Call this in the transaction that creates the group.
    """
    db.session.add(own := Import(id=f"{FOUNDING_PREFIX}{new_id()}", group_id=group.id))
    return own.id


def wait_for_founding(id_or_name: str) -> None:
    """Wait while an import is creating a group with this id or name.

    Otherwise two imports into one new group would create two groups.
    """
    under_way = select(Group.id, Group.name).join(Import).where(~group_is_published())
    while any(
        id_or_name == id or (name and name_key(name) == name_key(id_or_name))
        for id, name in db.session.execute(under_way.where(~_dead())).all()
    ):
        db.session.rollback()
        time.sleep(_POLL_SECONDS)


def touch(import_id: str) -> bool:
    """Renew the import's lease. Return False if it has been cancelled."""
    alive = update(Import).where(Import.id == import_id, Import.touched_at.is_not(None))
    return bool(db.session.scalar(alive.values(touched_at=now()).returning(Import.id)))


@contextmanager
def heartbeat(import_id: str) -> Iterator[None]:
    """Renew the lease during the block, and cancel and clean up the import if the block fails.

    A thread sends the heartbeat, since reading a large file can take longer than a lease lasts.
    """
    done, context = threading.Event(), current_app.app_context()

    def beat() -> None:
        with context:
            while not done.wait(_LEASE_LASTS.total_seconds() / 5):
                with suppress(SQLAlchemyError), writing():
                    touch(import_id)

    (heartbeat := threading.Thread(target=beat, daemon=True)).start()
    try:
        yield
    except BaseException:
        with suppress(SQLAlchemyError):  # On failure it stays hidden, and is cleaned up later.
            db.session.rollback()
            disk_space.release_free_pages(db.engine.url)
            _cancel(Import.id == import_id)
            clear_dead()
        raise
    finally:
        done.set()
        heartbeat.join()


def any_dead() -> bool:
    """Return whether any cancelled or killed import is waiting to be cleaned up."""
    return db.session.scalar(select(Import.id).where(_dead()).limit(1)) is not None


def clear_dead() -> None:
    """Delete what every cancelled or killed import stored, with any group that it was creating."""
    if not any_dead():
        return
    _cancel(_dead())
    cancelled = select(Import.id, Import.group_id).filter_by(touched_at=None)
    for import_id, group_id in db.session.execute(cancelled).all():
        _clear(import_id, group_id)
    _shrink()


def _clear(import_id: str, group_id: str) -> None:
    """Delete what one import hides: its own rows, or a whole group that it was creating."""
    whole_group = import_id.startswith(FOUNDING_PREFIX)

    def hidden(model: type[Table | Evening | Player]) -> ColumnElement[bool]:
        # Another process may have cleaned up first, and a new group may have the same id.
        which = (
            exists().where(Import.id == import_id) if whole_group else model.import_id == import_id
        )
        return (model.group_id == group_id) & which

    groups.delete_tables(hidden(Table), between=_shrink)
    with writing():
        lock_group(group_id)
        for model in (Evening, Player):
            db.session.execute(delete(model).where(hidden(model)), execution_options=_UNSYNCED)
        ours = db.session.scalar(delete(Import).filter_by(id=import_id).returning(Import.id))
        if ours and whole_group:
            db.session.execute(delete(Group).filter_by(id=group_id))


def _dead() -> ColumnElement[bool]:
    """Return a SQL condition for the leases that were cancelled or whose heartbeat has stopped."""
    lately = Import.touched_at.between(now() - _LEASE_LASTS, now() + _LEASE_LASTS)
    return Import.touched_at.is_(None) | ~lately


def _cancel(which: ColumnElement[bool]) -> None:
    with writing():
        db.session.execute(update(Import).where(which).values(touched_at=None))


def _shrink() -> None:
    """Release freed disk space, and pause for other writers."""
    disk_space.release_free_pages(db.engine.url)
    let_others_write()

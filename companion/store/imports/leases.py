"""Imports under way: taking turns at a group, showing signs of life, and clearing up the dead."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from flask import current_app
from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.exc import SQLAlchemyError

from companion.store.dates import now
from companion.store.db import disk_space
from companion.store.db.models import FOUNDING, Evening, Group, Import, Player, Table, founded
from companion.store.db.session import db, let_others_write, lock_group, writing
from companion.store.groups import groups
from companion.store.names import name_key
from companion.store.tokens import new_id

_SILENT_FOR = timedelta(seconds=10)
_WAIT_SECONDS = 0.5


def take(group_id: str) -> str:
    """Waits for an import that is under way. Gives the id of the new one."""
    while True:
        with writing():
            lock_group(group_id)
            alive = select(Import.id).filter_by(group_id=group_id).where(~_dead())
            if not db.session.scalar(alive):
                _give_up(Import.group_id == group_id)
                db.session.add(own := Import(id=new_id(), group_id=group_id))
                return own.id
        time.sleep(_WAIT_SECONDS)


def found(group: Group) -> str:
    """The turn that keeps a new group hidden. Take it in the transaction that makes the group."""
    db.session.add(own := Import(id=f"{FOUNDING}{new_id()}", group_id=group.id))
    return own.id


def wait_for_founding(id_or_name: str) -> None:
    """So that two imports into one new group do not make two groups."""
    under_way = select(Group.id, Group.name).join(Import).where(~founded())
    while any(
        id_or_name == id or (name and name_key(name) == name_key(id_or_name))
        for id, name in db.session.execute(under_way.where(~_dead())).all()
    ):
        db.session.rollback()
        time.sleep(_WAIT_SECONDS)


def touch(import_id: str) -> bool:
    """False if it was given up for dead."""
    alive = update(Import).where(Import.id == import_id, Import.touched_at.is_not(None))
    return bool(db.session.scalar(alive.values(touched_at=now()).returning(Import.id)))


@contextmanager
def kept_alive(import_id: str) -> Iterator[None]:
    """By a thread, since reading a large file is a long silence. Given up if the block fails."""
    done, context = threading.Event(), current_app.app_context()

    def beat() -> None:
        with context:
            while not done.wait(_SILENT_FOR.total_seconds() / 5):
                with suppress(SQLAlchemyError), writing():
                    touch(import_id)

    (heart := threading.Thread(target=beat, daemon=True)).start()
    try:
        yield
    except BaseException:
        with suppress(SQLAlchemyError):  # Then it stays hidden, to be cleared away later.
            db.session.rollback()
            disk_space.give_back(db.engine.url)
            _give_up(Import.id == import_id)
            clear_dead()
        raise
    finally:
        done.set()
        heart.join()


def any_dead() -> bool:
    return db.session.scalar(select(Import.id).where(_dead()).limit(1)) is not None


def clear_dead() -> None:
    """In every group, and with any group that such an import was founding."""
    if not any_dead():
        return
    _give_up(_dead())
    given_up = select(Import.id, Import.group_id).filter_by(touched_at=None)
    for import_id, group_id in db.session.execute(given_up).all():
        staged = (Table.group_id == group_id) & (Table.import_id == import_id)
        groups.delete_tables(staged, between=_shrink)
        with writing():
            lock_group(group_id)
            for model in (Evening, Player):
                db.session.execute(delete(model).filter_by(group_id=group_id, import_id=import_id))
            # Somebody else may have cleared it away, and the same id be founded anew.
            ours = db.session.scalar(delete(Import).filter_by(id=import_id).returning(Import.id))
            if ours and import_id.startswith(FOUNDING):
                db.session.execute(delete(Group).filter_by(id=group_id))
    _shrink()


def _dead() -> ColumnElement[bool]:
    """Given up, or fallen silent because it was killed."""
    lately = Import.touched_at.between(now() - _SILENT_FOR, now() + _SILENT_FOR)
    return Import.touched_at.is_(None) | ~lately


def _give_up(which: ColumnElement[bool]) -> None:
    with writing():
        db.session.execute(update(Import).where(which).values(touched_at=None))


def _shrink() -> None:
    disk_space.give_back(db.engine.url)
    let_others_write()

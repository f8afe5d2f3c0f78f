"""The app's session, and the one way to open a transaction that writes."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import func, inspect, select, tuple_
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.orm import Session

from companion.store.db import lost_database
from companion.store.db.engines import configure_sqlite, is_sqlite, pool_options, sqlite_file
from companion.store.db.folder import database_url
from companion.store.db.models import Model
from companion.store.db.upgrading import upgrade

db = SQLAlchemy(metadata=Model.metadata, session_options={"expire_on_commit": False})

# SQLite's writers queue here. Left to itself it would poll, and some would wait for seconds.
_sqlite_writers = threading.Lock()

# SQLite has no statement that only takes the write lock inside a transaction. Any write takes it,
# so this is a write that matches no row.
_TAKE_WRITE_LOCK = "UPDATE groups SET id = id WHERE FALSE"


def connect(app: Flask, folder: Path) -> None:
    """Connect the app to the data folder's database, creating or migrating it first if needed."""
    folder.mkdir(parents=True, exist_ok=True)
    lost_database.refuse_if_lost(url := database_url(folder.resolve()), folder)
    lost_database.prepare_for_new_database(url, folder)
    upgrade(url, folder)
    lost_database.note_use(url, folder)
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=pool_options(url))
    db.init_app(app)
    with app.app_context():
        configure_sqlite(db.engine)
        # The pool keeps this connection open, which is how a restore knows that we are running.
        _read_a_row()


def is_up() -> bool:
    """Return whether the database still exists and answers a query."""
    # An open connection would go on answering from a file that was deleted.
    if (file := sqlite_file(db.engine.url)) and lost_database.is_gone(file):
        return False
    try:
        _read_a_row()
    except SQLAlchemyError:
        return False
    return True


def _read_a_row() -> None:
    db.session.execute(select(Model.metadata.tables["groups"]).limit(1))


def on_postgres() -> bool:
    return not is_sqlite(db.engine.url)


@contextmanager
def writing() -> Iterator[None]:
    """Run the block in a write transaction. A nested block is part of the outermost one.

    SQLite lets in one writer at a time. On PostgreSQL, lock what you are about to rely on.
    """
    session = db.session()
    if "after_commit" in session.info:
        yield
        return
    with nullcontext() if on_postgres() else _sqlite_writers:
        callbacks = session.info["after_commit"] = []
        try:
            if not _upgrade_to_write_transaction(session):
                # What was read before the lock may be out of date, so it is all read again.
                session.rollback()
                session.expire_all()
                session.connection(execution_options={"writing": True})
            session.info["has_written"] = True
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            del session.info["after_commit"]
    for callback in callbacks:
        callback()


def _upgrade_to_write_transaction(session: Session) -> bool:
    """Try to take SQLite's write lock within the request's read transaction, and say if it worked.

    SQLite allows that only if nobody has written since the transaction began. So on success, all
    that the request has read is still true, and need not be read again.
    """
    if on_postgres() or not session.in_transaction() or "has_written" in session.info:
        return False
    try:
        session.connection().exec_driver_sql(_TAKE_WRITE_LOCK)
    except OperationalError:
        return False
    return True


def let_others_write() -> None:
    """Pause between the commits of a long job, so that other processes can write to SQLite.

    SQLite has no queue across processes: its writers poll for the lock.
    """
    if not on_postgres():
        time.sleep(0.02)


def begin_snapshot() -> None:
    """Begin a transaction that does not see what others write, until its commit or rollback."""
    db.session.rollback()
    if on_postgres():
        db.session.connection(execution_options={"isolation_level": "REPEATABLE READ"})


def after_commit(callback: Callable[[], None]) -> None:
    db.session.info["after_commit"].append(callback)


def lock_row(row: Model) -> None:
    """Lock the row until the commit, waiting for other writers, and then reload it."""
    db.session.flush()
    if on_postgres():  # On SQLite, `writing` has done both.
        state = inspect(row)
        key = state.mapper.primary_key
        own = select(*key).where(tuple_(*key) == state.identity)
        db.session.execute(own.with_for_update(key_share=True))
        # Reload in a second statement. In the first, joined rows would be from before the wait.
        db.session.refresh(row)


def lock_group(group_id: str) -> None:
    """Lock the group until the commit, waiting for others who are adding to it.

    Row locks are not enough, because a new player or table has no row to lock yet.
    """
    if on_postgres():
        db.session.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(group_id, 0))))

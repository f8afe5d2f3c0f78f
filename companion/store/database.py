"""The connection, and the one way to open a transaction that writes."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, event

from companion.store.models import Model

db = SQLAlchemy(metadata=Model.metadata, session_options={"expire_on_commit": False})

# Writers queue here. Left to SQLite they would poll, and some would wait for seconds.
_writers = threading.Lock()


def connect(app: Flask) -> None:
    """Open the app's database and bring it to the current schema."""
    db.init_app(app)
    with app.app_context():
        if db.engine.name == "sqlite":
            event.listen(db.engine, "connect", _set_up_sqlite)
            event.listen(db.engine, "begin", _begin_sqlite)
        with writing():
            config = Config(attributes={"connection": db.session.connection()})
            config.set_main_option("script_location", "companion.store:migrations")
            command.upgrade(config, "head")


@contextmanager
def writing() -> Iterator[None]:
    """Commit all or nothing. A nested block is part of the outermost one."""
    session = db.session()
    if "after_commit" in session.info:
        yield
        return
    # Whatever was read before the lock may be stale by the time we hold it.
    session.rollback()
    session.expire_all()
    with _writers:
        callbacks = session.info["after_commit"] = []
        try:
            session.connection(execution_options={"writing": True})
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            del session.info["after_commit"]
    for callback in callbacks:
        callback()


def after_commit(callback: Callable[[], None]) -> None:
    db.session.info["after_commit"].append(callback)


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # pysqlite's own BEGIN comes after the reads that a write depends on, so we send ours.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A plain BEGIN that later writes fails with "database is locked" instead of waiting.
    immediate = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if immediate else "BEGIN")

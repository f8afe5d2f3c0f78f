"""Telling open streams what was committed, in this process and, on PostgreSQL, in every other."""

import logging
import time
from collections.abc import Collection
from typing import NamedTuple

from flask import Flask, current_app
from sqlalchemy import NullPool, create_engine, func, select

from companion.store import access
from companion.store.database import after_commit, db, on_postgres
from companion.store.models import Table

LISTENER = "companion-listener"
_CHANNEL = "companion"
_CHECK_EVERY_SECONDS = 15
# Without these, a connection that a firewall dropped would look alive for hours.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 20_000}

log = logging.getLogger(__name__)


class Follower(NamedTuple):
    table_id: str
    holder: str
    """Whose right the stream rests on: see Visit.holder."""


class Audience:
    """The open streams. Without a server there are none."""

    def is_full(self) -> bool:
        return False

    def announce(self, table_id: str, version: int) -> None:
        pass

    def cut(self, holder: str) -> None:
        pass

    def followers(self) -> Collection[Follower]:
        return ()


def audience() -> Audience:
    found: Audience = current_app.extensions["audience"]
    return found


def announce(table: Table) -> None:
    _tell(f"entry {table.id} {table.version}")


def cut(holder: str) -> None:
    _tell(f"cut {holder}")


def listen(app: Flask) -> None:
    """Pass on other processes' news for ever, reconnecting as often as it takes."""
    while True:
        try:
            with app.app_context():
                _listen_once()
        except Exception as error:  # Whatever it was, giving up would leave every phone stale.
            log.warning("Lost PostgreSQL's notifications; reconnecting: %s", error)
            time.sleep(1)


def _tell(news: str) -> None:
    if on_postgres():
        db.session.execute(select(func.pg_notify(_CHANNEL, news)))  # Sent at the commit.
    after_commit(lambda: _hear(news))


def _hear(news: str) -> None:
    match news.split():
        case ["entry", table_id, version]:
            audience().announce(table_id, int(version))
        case ["cut", holder]:
            audience().cut(holder)


def _listen_once() -> None:
    settings = {"application_name": LISTENER, "connect_timeout": 5, **_KEEPALIVES}
    engine = create_engine(
        db.engine.url, poolclass=NullPool, isolation_level="AUTOCOMMIT", connect_args=settings
    )
    with engine.connect() as connection:
        driver = connection.connection.driver_connection
        assert driver is not None
        while True:
            driver.execute(f"LISTEN {_CHANNEL}")  # Again each time, to see that it still answers.
            _catch_up()
            for notice in driver.notifies(timeout=_CHECK_EVERY_SECONDS):
                _hear(notice.payload)


def _catch_up() -> None:
    """On whatever was said while we were not listening."""
    followers = audience().followers()
    followed = Table.id.in_({follower.table_id for follower in followers})
    for holder in access.lapsed({follower.holder for follower in followers}):
        audience().cut(holder)
    for table_id, version in db.session.execute(select(Table.id, Table.version).where(followed)):
        audience().announce(table_id, version)
    db.session.remove()

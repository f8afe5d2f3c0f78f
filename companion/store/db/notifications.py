"""Telling open streams what was committed, in this process and, on PostgreSQL, in every other."""

import logging
import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from flask import Flask, current_app
from sqlalchemy import NullPool, create_engine, func, select

from companion.store.db.models import Evening, Table
from companion.store.db.session import after_commit, db, on_postgres

LISTENER = "companion-listener"
_CHANNEL = "companion"
_CHECK_EVERY_SECONDS = 15
_A_NOTICE = 200  # Credentials. PostgreSQL takes 8,000 bytes.
# Without these, a connection that a firewall dropped would look alive for hours.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 20_000}

log = logging.getLogger(__name__)

Revoked = Callable[[set[str]], set[str]]
"""Picks out the credentials that no longer hold."""


class Follower(NamedTuple):
    table_id: str
    """Or an evening's id: its streams work alike."""

    credential: str
    """Whose right the stream rests on: see Visit.credential."""

    language: str = ""
    """That in which it wants each new pad. Without one, it wants only the version."""


class OpenStreams:
    """Without a server there are none."""

    def is_full(self) -> bool:
        return False

    def announce(self, table_id: str, version: int) -> None:
        pass

    def end(self, credential: str) -> None:
        pass

    def followers(self) -> Collection[Follower]:
        return ()


def open_streams() -> OpenStreams:
    streams: OpenStreams = current_app.extensions.setdefault("streams", OpenStreams())
    return streams


def announce(table_id: str, version: int) -> None:
    _tell(f"entry {table_id} {version}")


def end_streams(*credentials: str) -> None:
    for start in range(0, len(credentials), _A_NOTICE):
        _tell(" ".join(["cut", *credentials[start : start + _A_NOTICE]]))


def listen(app: Flask, revoked: Revoked) -> None:
    """Pass on what other processes commit, for ever, reconnecting as often as it takes."""
    while True:
        try:
            with app.app_context():
                _listen_once(revoked)
        except Exception as error:  # Whatever it was, giving up would leave every phone stale.
            log.warning("Lost PostgreSQL's notifications; reconnecting: %s", error)
            time.sleep(1)


def _tell(payload: str) -> None:
    if on_postgres():
        db.session.execute(select(func.pg_notify(_CHANNEL, payload)))  # Sent at the commit.
    after_commit(lambda: _hear(payload))


def _hear(payload: str) -> None:
    match payload.split():
        case ["entry", table_id, version]:
            open_streams().announce(table_id, int(version))
        case ["cut", *credentials]:
            streams = open_streams()
            for credential in credentials:
                streams.end(credential)


def _listen_once(revoked: Revoked) -> None:
    settings = {"application_name": LISTENER, "connect_timeout": 5, **_KEEPALIVES}
    engine = create_engine(
        db.engine.url, poolclass=NullPool, isolation_level="AUTOCOMMIT", connect_args=settings
    )
    with engine.connect() as connection:
        driver = connection.connection.driver_connection
        assert driver is not None
        while True:
            driver.execute(f"LISTEN {_CHANNEL}")  # Again each time, to see that it still answers.
            _catch_up(revoked)
            for notice in driver.notifies(timeout=_CHECK_EVERY_SECONDS):
                _hear(notice.payload)
                db.session.remove()  # Pads were read through it.


def _catch_up(revoked: Revoked) -> None:
    """On whatever was said while we were not listening."""
    followers = open_streams().followers()
    followed = {follower.table_id for follower in followers}
    for credential in revoked({follower.credential for follower in followers}):
        open_streams().end(credential)
    for model in (Table, Evening):
        versions = select(model.id, model.version).where(model.id.in_(followed))
        for table_id, version in db.session.execute(versions):
            open_streams().announce(table_id, version)
    db.session.remove()

"""Notifying open streams of commits, in this process and, on PostgreSQL, in every other."""

import logging
import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from flask import Flask, current_app
from sqlalchemy import NullPool, create_engine, func, select

from companion.store.db.exclusive_use import LISTENER
from companion.store.db.models import Evening, Table
from companion.store.db.session import after_commit, db, on_postgres

_CHANNEL = "companion"
_CHECK_EVERY_SECONDS = 15
_CREDENTIALS_PER_NOTICE = 200  # PostgreSQL allows 8,000 bytes in one notification.
# Without these, a connection that a firewall dropped would look alive for hours.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 20_000}

log = logging.getLogger(__name__)

Revoked = Callable[[set[str]], set[str]]
"""A function that returns which of the given credentials are no longer valid."""


class Follower(NamedTuple):
    """What an open event stream follows, and on whose behalf."""

    table_id: str
    """The id of the table, or of an evening, whose streams work the same way."""

    credential: str
    """The device or watch link that authorised the stream. See Visit.credential."""

    language: str = ""
    """The language in which to send each new pad. If empty, only the version is sent."""


class OpenStreams:
    """The process's open event streams. This base class, used without a server, has none."""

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
    """Notify the streams of a table or evening of its new version, when the transaction commits."""
    _publish(f"entry {table_id} {version}")


def end_streams(*credentials: str) -> None:
    """Close the streams that these credentials opened, once this transaction commits."""
    for start in range(0, len(credentials), _CREDENTIALS_PER_NOTICE):
        _publish(" ".join(["cut", *credentials[start : start + _CREDENTIALS_PER_NOTICE]]))


def listen(app: Flask, revoked: Revoked) -> None:
    """Forward other processes' notifications to our streams for ever, reconnecting as needed."""
    while True:
        try:
            with app.app_context():
                _listen_once(revoked)
        except Exception as error:  # Giving up on any error would leave every phone stale.
            log.warning("Lost PostgreSQL's notifications; reconnecting: %s", error)
            time.sleep(1)


def _publish(payload: str) -> None:
    """Deliver a notification to every server process when this transaction commits."""
    if on_postgres():
        db.session.execute(select(func.pg_notify(_CHANNEL, payload)))  # Sent at the commit.
    after_commit(lambda: _dispatch(payload))


def _dispatch(payload: str) -> None:
    """Apply a notification to this process's open streams."""
    match payload.split():
        case ["entry", table_id, version]:
            open_streams().announce(table_id, int(version))
        case ["cut", *credentials]:
            streams = open_streams()
            for credential in credentials:
                streams.end(credential)


def _listen_once(revoked: Revoked) -> None:
    """Connect to PostgreSQL and forward its notifications until the connection fails."""
    settings = {"application_name": LISTENER, "connect_timeout": 5, **_KEEPALIVES}
    engine = create_engine(
        db.engine.url, poolclass=NullPool, isolation_level="AUTOCOMMIT", connect_args=settings
    )
    with engine.connect() as connection:
        driver = connection.connection.driver_connection
        assert driver is not None
        while True:
            driver.execute(f"LISTEN {_CHANNEL}")  # Repeated to check the connection.
            _catch_up(revoked)
            for notice in driver.notifies(timeout=_CHECK_EVERY_SECONDS):
                _dispatch(notice.payload)
                db.session.remove()  # Rendering the pads used the session.


def _catch_up(revoked: Revoked) -> None:
    """Bring open streams up to date with any versions and revocations whose notice we missed."""
    followers = open_streams().followers()
    followed = {follower.table_id for follower in followers}
    for credential in revoked({follower.credential for follower in followers}):
        open_streams().end(credential)
    for model in (Table, Evening):
        versions = select(model.id, model.version).where(model.id.in_(followed))
        for table_id, version in db.session.execute(versions):
            open_streams().announce(table_id, version)
    db.session.remove()

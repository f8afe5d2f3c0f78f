"""Making databases, and looking into them."""

import os
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy import make_url, select

from companion.store.db.models import Entry, Model, Table
from companion.store.db.session import db, writing
from companion.store.evenings import evening_state
from companion.store.ledger.history import other_tables
from companion.web.pad import highlights

TABLES = Model.metadata.sorted_tables


def administer(statement, *values):
    with psycopg.connect(os.environ["TEST_POSTGRES_URL"], autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def new_postgres():
    if "TEST_POSTGRES_URL" not in os.environ:
        pytest.skip("No PostgreSQL, so the other tests ran on SQLite only. Set TEST_POSTGRES_URL.")
    name = f"test_{uuid4().hex}"
    administer(f"CREATE DATABASE {name}")
    yield make_url(os.environ["TEST_POSTGRES_URL"]).set(database=name).render_as_string(False)
    administer(f"DROP DATABASE {name} WITH (FORCE)")


def every_row(app):
    """By table, in an order that does not depend on the database."""
    with app.app_context():
        return {
            table.name: sorted(
                (row._asdict() for row in db.session.execute(table.select())), key=str
            )
            for table in TABLES
        }


def put_back(app, rows):
    """Leaves the database with what every_row gave, and nothing else."""
    with app.app_context(), writing():
        for table in reversed(TABLES):
            db.session.execute(table.delete())
        for table in TABLES:
            if rows.get(table.name):
                db.session.execute(table.insert(), rows[table.name])
    # These are looked up by a version, and a version that was put back can be reached again.
    highlights._known.clear()
    other_tables._read.cache_clear()
    evening_state._cached_tables.cache_clear()


def let_time_pass(app, **time):
    with app.app_context(), writing():
        for entry in db.session.scalars(select(Entry)):
            entry.made_at -= timedelta(**time)
        for table in db.session.scalars(select(Table)):
            table.started_at -= timedelta(**time)

"""A fresh PostgreSQL database for a test."""

import os
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy import make_url, select

from companion.store.database import db, writing
from companion.store.models import Entry, Model, Table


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
    with app.app_context():
        tables = Model.metadata.sorted_tables
        return {t.name: sorted(map(str, db.session.execute(t.select()))) for t in tables}


def let_time_pass(app, **time):
    with app.app_context(), writing():
        for entry in db.session.scalars(select(Entry)):
            entry.made_at -= timedelta(**time)
        for table in db.session.scalars(select(Table)):
            table.started_at -= timedelta(**time)

"""Opening the database for a command, and reporting failures as messages, not tracebacks."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import click
from flask import Flask
from flask_babel import gettext as _
from sqlalchemy.exc import SQLAlchemyError

from companion.games.refusal import Refusal
from companion.messages.catalogues import set_up_translations
from companion.messages.refusals import explain
from companion.store.db.folder import data_folder
from companion.store.db.session import connect, db


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn a refusal, or a file, database or missing-module error, into a ClickException."""
    try:
        yield
    except BrokenPipeError:
        raise  # click exits quietly on a broken pipe.
    except Refusal as refusal:
        message = explain(refusal)
    except OSError as error:
        message = error.strerror or str(error)
        if error.filename:
            message = _("Cannot use %(path)s: %(why)s", path=error.filename, why=message)
    except (SQLAlchemyError, sqlite3.Error) as error:
        message = _("Cannot use the database: %(why)s", why=getattr(error, "orig", error))
    except ModuleNotFoundError as error:
        message = _(
            "The Python module %(name)s is missing. To use PostgreSQL, install the postgres extra.",
            name=error.name,
        )
    else:
        return
    raise click.ClickException(message)


@contextmanager
def opened_data() -> Iterator[None]:
    """Enter an app context that has the database and the translations, but no pages."""
    app = Flask("companion")
    connect(app, data_folder())
    set_up_translations(app)
    with app.app_context():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()

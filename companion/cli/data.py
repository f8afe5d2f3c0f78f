"""Opening the data for a command, with failures as messages instead of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from alembic.util import CommandError
from flask import Flask
from flask_babel import gettext as _
from sqlalchemy.exc import SQLAlchemyError

from companion.games.refusal import Refusal
from companion.store.folder import data_folder
from companion.web.app import create_app
from companion.web.explain import explain


def open_app(**settings: Any) -> Flask:
    folder = data_folder()
    try:
        return create_app(folder, **settings)
    except OSError as error:
        message = _("Cannot use the data folder %(path)s: %(why)s", path=folder, why=error.strerror)
    except CommandError as error:
        message = _(
            "The database is from a newer Companion. Upgrade to open it. %(why)s", why=error
        )
    except (SQLAlchemyError, ImportError) as error:
        message = _("Cannot open the database: %(why)s", why=getattr(error, "orig", error))
    raise click.ClickException(message)


@contextmanager
def opened_data() -> Iterator[None]:
    with open_app().app_context():
        try:
            yield
        except Refusal as refusal:
            raise click.ClickException(explain(refusal)) from None

"""Running the `companion` command in this process."""

from unittest.mock import patch

from click.testing import CliRunner

from companion.cli import data, main
from companion.store.db.folder import database_url
from companion.store.db.session import connect, db


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def lend_engine(app, monkeypatch):
    """Let commands on the app's database use its engine. A new one would compile all SQL again."""
    with app.app_context():
        engine = db.engine

    def connect_or_borrow(command_app, folder):
        if database_url(folder) != engine.url:
            return connect(command_app, folder)
        command_app.config["SQLALCHEMY_DATABASE_URI"] = engine.url
        with patch.object(db, "_make_engine", return_value=engine):
            return db.init_app(command_app)

    monkeypatch.setattr(data, "connect", connect_or_borrow)

"""The data folder, and the secret key in it."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from companion.games.refusal import Refusal
from companion.store.db.engines import is_sqlite, sqlite_url

DATABASE = "companion.sqlite"
_SHORTEST_KEY = 32
_PACKAGE = Path(__file__).resolve().parents[2]

ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""Where templates/ and static/ are: inside an installed package, or beside it in a checkout."""


def data_folder() -> Path:
    if chosen := os.environ.get("COMPANION_DATA"):
        return Path(chosen).expanduser().resolve()
    if ROOT != _PACKAGE:
        return ROOT / "instance"
    # Flask's instance path is inside the virtual environment, and would be deleted with it.
    return user_data_path("eternity-companion", appauthor=False)


def database_url(folder: Path) -> URL:
    if chosen := os.environ.get("COMPANION_DATABASE_URL"):
        try:
            url = make_url(chosen)
        except (ArgumentError, ValueError):
            raise Refusal("unknown_database") from None
        if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
            return url.set(drivername="postgresql+psycopg")
        if not is_sqlite(url) or url.database in (None, "", ":memory:"):
            raise Refusal("unknown_database")
        # Make the path absolute, or Flask-SQLAlchemy would resolve it against its own folder.
        return (
            url if "uri" in url.query else url.set(database=str(Path(str(url.database)).resolve()))
        )
    return sqlite_url(folder / DATABASE)


def secret_key(folder: Path) -> str:
    if chosen := os.environ.get("COMPANION_SECRET_KEY"):
        if len(chosen) < _SHORTEST_KEY:
            raise Refusal("short_secret_key", fewest=_SHORTEST_KEY)
        return chosen
    path = folder / "secret_key"
    if not path.exists() or not path.read_text().strip():
        # The key is readable only by its owner, and is never seen half written.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as temporary:
            temporary.write(secrets.token_hex(32))
        Path(temporary.name).replace(path)
    return path.read_text().strip()

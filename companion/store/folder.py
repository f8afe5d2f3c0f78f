"""The data folder, and the secret key in it."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url

_PACKAGE = Path(__file__).resolve().parents[1]

ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""Where templates/ and static/ are: inside an installed package, or beside it in a checkout."""


def data_folder() -> Path:
    if chosen := os.environ.get("COMPANION_DATA"):
        return Path(chosen).expanduser().resolve()
    if ROOT != _PACKAGE:
        return ROOT / "instance"
    # Not Flask's instance path: that lies in the virtual environment, and dies with it.
    return user_data_path("eternity-companion", appauthor=False)


def database_url(folder: Path) -> URL:
    if chosen := os.environ.get("COMPANION_DATABASE_URL"):
        return make_url(chosen)
    return URL.create("sqlite", database=str(folder / "companion.sqlite"))


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists() or not path.read_text().strip():
        # Readable by its owner only, and never seen half written.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_hex(32))
        Path(draft.name).replace(path)
    return path.read_text().strip()

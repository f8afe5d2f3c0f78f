"""Styles, scripts and drawings, at addresses that change whenever any of them does.

So a phone never asks for one twice, and never mixes one release's scripts with another's.
"""

import hashlib
from functools import cache

from flask import Blueprint, Response, send_from_directory

from companion.store.db.folder import ROOT

pages = Blueprint("assets", __name__)
_FOLDER = ROOT / "static"
_A_YEAR = 365 * 24 * 3600


@cache
def _edition() -> str:
    files = sorted(path for path in _FOLDER.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


@pages.app_template_global()
def asset(filename: str) -> str:
    return f"/assets/{_edition()}/{filename}"


@pages.get("/assets/<edition>/<path:filename>")
def send(edition: str, filename: str) -> Response:
    """A page from before an upgrade gets today's file, but must not keep it under that address."""
    return send_from_directory(
        _FOLDER, filename, max_age=_A_YEAR if edition == _edition() else None
    )

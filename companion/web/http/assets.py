"""Styles, scripts and drawings, at addresses that change whenever any of them does.

So a phone never asks for one twice, and never mixes one release's scripts with another's.
"""

import hashlib
import mimetypes
from functools import cache, lru_cache

from flask import Blueprint, Response, request, send_from_directory
from markupsafe import Markup

from companion.store.db.folder import ROOT
from companion.web.http import bundles

pages = Blueprint("assets", __name__)
_FOLDER = ROOT / "static"
_A_YEAR = 365 * 24 * 3600
_BUNDLES = {"all.css": (bundles.styles, "text/css"), "all.js": (bundles.scripts, "text/javascript")}
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@pages.record
def _name_the_types(_state: object) -> None:
    """On Windows, Python takes them from the registry, where a script is often plain text."""
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)


@cache
def current_edition() -> str:
    files = sorted(path for path in _FOLDER.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


@pages.app_template_global()
def asset(filename: str) -> str:
    return f"/assets/{current_edition()}/{filename}"


@pages.app_template_global()
@cache
def icon(name: str) -> Markup:
    drawing = Markup('<svg class="icon {0}" aria-hidden="true"><use href="{1}#{0}"/></svg>')
    return drawing.format(name, asset("art.svg"))


def send_file(filename: str) -> Response:
    return send_from_directory(_FOLDER, filename)


@pages.get("/assets/<edition>/<path:filename>")
def send(edition: str, filename: str) -> Response:
    """A page from before an upgrade gets today's file, but must not keep it under that address."""
    if filename in _BUNDLES:
        content = _bundle(filename, tuple(dict.fromkeys(request.args.get("of", "").split(","))))
        response = Response(content, mimetype=_BUNDLES[filename][1])
    else:
        response = send_file(filename)
    kept = f"public, max-age={_A_YEAR}" if edition == current_edition() else "no-cache"
    response.headers["Cache-Control"] = kept
    return response


@lru_cache(maxsize=64)
def _bundle(filename: str, names: tuple[str, ...]) -> str:
    return _BUNDLES[filename][0](names)

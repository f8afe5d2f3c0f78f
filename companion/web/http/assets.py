"""Styles, scripts and drawings, served at URLs that change whenever any of the files does.

A phone therefore never asks for a file twice, and never mixes the scripts of two releases.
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
def _register_media_types(_state: object) -> None:
    """Register the media types of our files.

    On Windows, Python reads them from the registry, which often lists a script as plain text.
    """
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)


@cache
def current_edition() -> str:
    """Return a short hash of all the static files, which is part of every asset's URL."""
    files = sorted(path for path in _FOLDER.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


@pages.app_template_global()
def asset(filename: str) -> str:
    """Return a static file's URL, which includes a hash of all the static files to bust caches."""
    return f"/assets/{current_edition()}/{filename}"


@pages.app_template_global()
@cache
def icon(name: str) -> Markup:
    """Return the SVG element that shows the named icon from art.svg."""
    drawing = Markup('<svg class="icon {0}" aria-hidden="true"><use href="{1}#{0}"/></svg>')
    return drawing.format(name, asset("art.svg"))


def send_file(filename: str) -> Response:
    """Send a file from the static folder."""
    return send_from_directory(_FOLDER, filename)


@pages.get("/assets/<edition>/<path:filename>")
def send(edition: str, filename: str) -> Response:
    """Send a static file or a bundle, to be cached for a year.

    A page from before an upgrade asks with an old `edition`, the hash in the URL. It gets the
    current file, which it must not cache under that URL.
    """
    if filename in _BUNDLES:
        content = _bundle(filename, tuple(dict.fromkeys(request.args.get("of", "").split(","))))
        response = Response(content, mimetype=_BUNDLES[filename][1])
    else:
        response = send_file(filename)
    cache_control = f"public, max-age={_A_YEAR}" if edition == current_edition() else "no-cache"
    response.headers["Cache-Control"] = cache_control
    return response


@lru_cache(maxsize=64)
def _bundle(filename: str, names: tuple[str, ...]) -> str:
    """Return the content of all.css or all.js, made from the named styles or scripts."""
    return _BUNDLES[filename][0](names)

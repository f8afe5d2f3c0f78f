"""Writing the pocket pad's pages, and the files that they need, to a folder."""

import hashlib
import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from companion.games.refusal import Refusal
from companion.messages.catalogues import LANGUAGES
from companion.store.db.folder import ROOT
from companion.web.http import bundles
from companion.web.pocket import pages

_STATIC = ROOT / "static"
_LIST_OF_PAGES = "offline/pages"
_URL = re.compile(r'(?<= )(href|src|action)="(/[^"]*)"')
_PAGE_AT = {"/": "index", "/new": "new", "/new/eternity": "new", "/how-to-play": "how-to-play"}
_PART_OF_THE_PAD = {"/tables/blank/rules": "#rules", "/tables/blank/picture": "#result"}


def write(folder: Path) -> None:
    """Write the pocket pad to a folder. Refuse to replace any file but an earlier pocket pad's.

    An earlier pad's assets stay, since a phone may still be fetching the pages that use them.
    """
    site = files()
    if not (folder / _LIST_OF_PAGES).exists() and any((folder / name).exists() for name in site):
        raise Refusal("folder_has_a_site", folder=folder)
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def files() -> dict[str, bytes]:
    """Return the content of each file by its path. A file comes after the files that it needs."""
    app, assets, written = pages.app_without_data(), _Assets(), {}
    for language in LANGUAGES:
        for page, html in pages.render_all(app, language).items():
            written[pages.file_name(page, language)] = _made_relative(html, language, assets)
    listed = {"pages": {name: _hash(content) for name, content in written.items()}}
    as_they_are = [_STATIC / "manifest.webmanifest", *_STATIC.glob("icon*")]
    return {
        **assets.files,
        **{f"static/{path.name}": path.read_bytes() for path in as_they_are},
        **written,
        _LIST_OF_PAGES: json.dumps(listed).encode(),
        "service-worker.js": (_STATIC / "js/service-worker.js").read_bytes(),
    }


class _Assets:
    """The styles, scripts and drawings that the pages ask for, each named after its content."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._paths: dict[str, str] = {}

    def path_of(self, url: str) -> str:
        """Return the relative path that stands for an asset's URL on a server."""
        if url not in self._paths:
            parts = urlsplit(url)
            content = _content_of(name := parts.path.split("/", 3)[3], parts.query)
            self._paths[url] = f"assets/{_hash(content)}{Path(name).suffix}"
            self.files[self._paths[url]] = content
        return self._paths[url]


def _content_of(name: str, query: str) -> bytes:
    parts = parse_qs(query).get("of", [""])[0].split(",")
    if name == "all.js":
        return bundles.scripts(parts, on_every_page="pocket").encode()
    return bundles.styles(parts).encode() if name == "all.css" else (_STATIC / name).read_bytes()


def _made_relative(html: str, language: str, assets: _Assets) -> bytes:
    """Return a page whose URLs lead to the pocket pad's own files, wherever its folder is."""

    def relative(attribute: str, url: str) -> str:
        path, mark, fragment = url.partition("#")
        if path.startswith("/assets/"):
            return assets.path_of(path) + mark + fragment
        if path.startswith("/static/"):
            return path[1:]
        if path.startswith("/tables/"):
            # The scripts know an entry by its form's action, and handle the pad's other links.
            return url if attribute == "action" else _PART_OF_THE_PAD.get(path, "#")
        return pages.file_name(_PAGE_AT[path], language)

    return _URL.sub(lambda found: f'{found[1]}="{relative(*found.groups())}"', html).encode()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]

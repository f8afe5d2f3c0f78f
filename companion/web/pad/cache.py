"""Rendering a pad once for all the phones that ask for it after an entry.

A shared page has comments where its personal parts go. Escaping keeps users' text from ever
looking like one.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from flask import g
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.store.tokens import new_token
from companion.web.pad.snapshot import Snapshot

_MOST_PAGES = 32  # Only phones without a stream ask after each entry.
_CSRF = Markup("<!--csrf-->")
_NONCE = Markup("<!--nonce-->")
_HIDDEN = Markup('<input type="hidden" name="{}" value="{}">')


class PadCache:
    def __init__(self) -> None:
        self._pages: OrderedDict[Hashable, tuple[Snapshot, str]] = OrderedDict()
        # Held while rendering, or five phones that ask at once would each render. There are
        # many, so that one slow page does not hold up other tables.
        self._locks = [threading.Lock() for _ in range(64)]

    def get(self, table: Snapshot, render: Callable[[], str]) -> str:
        """A page is kept with its snapshot, and holds for as long as that is what is read."""
        key = table.address, table.may_write, table.language  # A newer snapshot replaces the older.
        with self._locks[hash(key) % len(self._locks)]:
            page = self._pages.pop(key, None)
            if not page or page[0] != table:
                with sharing():
                    page = table, render()
            self._pages[key] = page
            if len(self._pages) > _MOST_PAGES:
                self._pages.popitem(last=False)
        return with_tokens(page[1])


def with_tokens(shared: str) -> str:
    """For one phone, unless it is to go down the streams."""
    if "sharing" in g:
        return shared
    html = shared.replace(_NONCE, nonce_field())
    # A watcher's page has no forms, and making a token would give them a cookie.
    return html.replace(_CSRF, csrf_field()) if _CSRF in html else html


@contextmanager
def sharing() -> Iterator[None]:
    g.sharing = True
    try:
        yield
    finally:
        del g.sharing


def csrf_field() -> Markup:
    return _CSRF if "sharing" in g else _HIDDEN.format("csrf_token", generate_csrf())


def nonce_field() -> Markup:
    return _NONCE if "sharing" in g else _HIDDEN.format("nonce", new_token())

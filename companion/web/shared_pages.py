"""Rendering a page once for all the phones that ask for it after an entry.

A shared page has comments where its personal parts go. Escaping keeps users' text from ever
looking like one.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from flask import g
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

_MOST_PAGES = 400
_CSRF = Markup("<!--csrf-->")


class SharedPages:
    def __init__(self) -> None:
        self._pages: OrderedDict[Hashable, tuple[Hashable, str]] = OrderedDict()
        # Held while rendering, or five phones that ask at once would each render.
        self._lock = threading.Lock()

    def get(self, key: Hashable, stamp: Hashable, render: Callable[[], str]) -> str:
        """`stamp` must differ whenever the page would."""
        with self._lock:
            page = self._pages.pop(key, None)
            if not page or page[0] != stamp:
                g.sharing = True
                try:
                    page = stamp, render()
                finally:
                    del g.sharing
            self._pages[key] = page
            if len(self._pages) > _MOST_PAGES:
                self._pages.popitem(last=False)
        return page[1].replace(_CSRF, csrf_field()) if _CSRF in page[1] else page[1]


def csrf_field() -> Markup:
    if "sharing" in g:
        return _CSRF
    return Markup('<input type="hidden" name="csrf_token" value="{}">').format(generate_csrf())

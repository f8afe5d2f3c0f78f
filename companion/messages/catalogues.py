"""The languages on offer, and their translations."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask
from flask_babel import Babel, Domain, get_locale

LANGUAGES = {"en": "English", "fr": "Français", "ja": "日本語"}
SOURCE = "en"
CATALOGUES = Path(__file__).with_name("translations")

_spoken = ContextVar("language", default="")


class _Catalogues(Domain):
    """Straight from the .po files, so that no way of installing needs a step to compile them."""

    def get_translations(self) -> Translations:
        return _compiled(language())


def language() -> str:
    """The reader's. A command has no reader to ask."""
    if spoken := _spoken.get():
        return spoken
    locale = get_locale()
    return str(locale.language) if locale else SOURCE


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Where no request names the reader. It is quick to look up, as one pad does it often."""
    before = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(before)


def translate(app: Flask, choose: Callable[[], str] = lambda: SOURCE) -> None:
    Babel(app, locale_selector=choose).domain_instance = _Catalogues()  # type: ignore[no-untyped-call]


def catalogue(code: str) -> Catalog:
    whole = Catalog(locale=code, fuzzy=False)
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file, code)):
                whole[message.id] = message
    return whole


@cache
def _compiled(code: str) -> Translations:
    write_mo(compiled := io.BytesIO(), catalogue(code))
    compiled.seek(0)
    return Translations(compiled)

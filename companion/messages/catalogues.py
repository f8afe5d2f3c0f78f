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

_language_override = ContextVar("language", default="")


class _Catalogues(Domain):
    """Translations read straight from the .po files, so that installing needs no compile step."""

    def get_translations(self) -> Translations:
        return _compiled(language())


def language() -> str:
    """Return the code of the reader's language. A command has no reader, so it gets English."""
    if spoken := _language_override.get():
        return spoken
    locale = get_locale()
    return str(locale.language) if locale else SOURCE


@contextmanager
def using_language(code: str) -> Iterator[None]:
    """Use this language inside the block, for code that has no reader's request to take it from.

    It is kept in a context variable, which is quick to read. Rendering one pad reads it often.
    """
    before = _language_override.set(code)
    try:
        yield
    finally:
        _language_override.reset(before)


def set_up_translations(app: Flask, choose: Callable[[], str] = lambda: SOURCE) -> None:
    """Set up translation for the app. `choose` returns the code of the current language."""
    Babel(app, locale_selector=choose).domain_instance = _Catalogues()  # type: ignore[no-untyped-call]
    # Flask-Babel's own functions for templates take several times as long to find the catalogue.
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: _compiled(language()).gettext(message),
        lambda one, many, count: _compiled(language()).ngettext(one, many, count),
        newstyle=True,
    )


def catalogue(code: str) -> Catalog:
    """Return all the .po files of one language, merged into one catalogue."""
    whole = Catalog(locale=code, fuzzy=False)
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file, code)):
                whole[message.id] = message
    return whole


@cache
def _compiled(code: str) -> Translations:
    """Return a language's translations, compiled in memory."""
    write_mo(compiled := io.BytesIO(), catalogue(code))
    compiled.seek(0)
    return Translations(compiled)

"""The languages on offer, and their translations."""

import io
from collections.abc import Callable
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


class _Catalogues(Domain):
    """Straight from the .po files, so that no way of installing needs a step to compile them."""

    def get_translations(self) -> Translations:
        return _compiled(language())


def language() -> str:
    """The reader's. A command has no reader to ask."""
    locale = get_locale()
    return str(locale.language) if locale else SOURCE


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

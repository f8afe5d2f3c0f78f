"""Which language a phone reads, and switching it."""

import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, current_app, g, has_request_context, redirect, request, url_for
from flask_babel import Babel, Domain, get_locale
from werkzeug import Response

from companion.web.hardening import over_https
from companion.web.page import url_at
from companion.web.phone import REMEMBERED_FOR

LANGUAGES = {"en": "English", "fr": "Français", "ja": "日本語"}
SOURCE = "en"
CATALOGUES = Path(__file__).with_name("translations")
_COOKIE = "companion_language"


class _Catalogues(Domain):
    """Straight from the .po files, so that no way of installing needs a step to compile them."""

    def get_translations(self) -> Translations:
        return _compiled(str(get_locale() or SOURCE))


def set_up(app: Flask) -> None:
    Babel(app, locale_selector=_chosen).domain_instance = _Catalogues()  # type: ignore[no-untyped-call]
    app.before_request(_switch)
    app.jinja_env.globals.update(languages=LANGUAGES, language_url=_language_url)


def catalogue(language: str) -> Catalog:
    whole = Catalog(locale=language, fuzzy=False)
    for path in sorted((CATALOGUES / language).glob("*.po")):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file, language)):
                whole[message.id] = message
    return whole


@cache
def _compiled(language: str) -> Translations:
    write_mo(compiled := io.BytesIO(), catalogue(language))
    compiled.seek(0)
    return Translations(compiled)


def _chosen() -> str:
    if not has_request_context():
        return SOURCE
    # By the browser's order alone: asked for "fr-CA, en", best_match would take the exact "en".
    asked = [tag[:3].lower().rstrip("-_") for tag, liked in request.accept_languages if liked]
    return next(
        code for code in (request.cookies.get(_COOKIE), *asked, SOURCE) if code in LANGUAGES
    )


def _switch() -> Response | None:
    """Any page takes ?lang=, remembers it, and shows itself again."""
    if request.method != "GET" or not request.endpoint or request.args.get("lang") not in LANGUAGES:
        return None
    if request.path.startswith("/api/"):
        return None
    here = url_for(request.endpoint, **request.view_args or {})
    response = redirect(f"{here}?{urlencode(_other_arguments())}".rstrip("?"), 303)
    response.set_cookie(
        _COOKIE,
        request.args["lang"],
        REMEMBERED_FOR,
        httponly=True,
        samesite="Lax",
        secure=over_https(),
    )
    return response


def _language_url(code: str, live: bool) -> str:
    """A live page keeps its own address up to date, and may be shared by several phones."""
    if live:
        return f"?lang={code}"
    if not request.endpoint or "GET" not in _methods_here():  # There is no page to show again.
        if visit := g.get("visit"):
            return url_at(visit, "tables.pad", lang=code)
        return url_for("home.home", lang=code)
    return "?" + urlencode([*_other_arguments(), ("lang", code)])


def _methods_here() -> Iterable[str]:
    adapter = current_app.create_url_adapter(request)
    return adapter.allowed_methods() if adapter else ()


def _other_arguments() -> list[tuple[str, str]]:
    return [(name, value) for name, value in request.args.items(multi=True) if name != "lang"]

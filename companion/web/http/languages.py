"""Which language a phone reads, and switching it."""

from collections.abc import Iterable
from urllib.parse import urlencode

from flask import Flask, current_app, g, has_request_context, redirect, request, url_for
from werkzeug import Response

from companion.messages.catalogues import LANGUAGES, SOURCE, set_up_translations
from companion.web.http.errors import is_api
from companion.web.http.phone import REMEMBERED_FOR
from companion.web.http.responses import over_https
from companion.web.http.visits import url_at

_COOKIE = "companion_language"


def set_up(app: Flask) -> None:
    """Give the app translations, the ?lang= switch and the templates' language globals."""
    set_up_translations(app, _request_language)
    app.before_request(_switch_language)
    app.jinja_env.globals.update(languages=LANGUAGES, language_url=_language_url)


def _request_language() -> str:
    """Return the request's language: the cookie's, else the browser's first that we have."""
    if not has_request_context():
        return SOURCE
    # Only the browser's order counts. For "fr-CA, en", best_match would pick the exact match, "en".
    asked = [tag[:3].lower().rstrip("-_") for tag, liked in request.accept_languages if liked]
    return next(
        code for code in (request.cookies.get(_COOKIE), *asked, SOURCE) if code in LANGUAGES
    )


def _switch_language() -> Response | None:
    """If a page is requested with ?lang=, store that in a cookie and redirect to the same page."""
    if request.method != "GET" or not request.endpoint or request.args.get("lang") not in LANGUAGES:
        return None
    if is_api():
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


def _language_url() -> str:
    """Return a URL that switches this page's language once a language code is appended."""
    if not request.endpoint or "GET" not in _methods_here():  # There is no page to show again.
        visit = g.get("visit")
        return f"{url_at(visit, 'tables.pad') if visit else url_for('home.home')}?lang="
    return "?" + urlencode([*_other_arguments(), ("lang", "")])


def _methods_here() -> Iterable[str]:
    """Return the HTTP methods that the request's URL accepts."""
    adapter = current_app.create_url_adapter(request)
    return adapter.allowed_methods() if adapter else ()


def _other_arguments() -> list[tuple[str, str]]:
    """Return the query string's arguments, except `lang`."""
    return [(name, value) for name, value in request.args.items(multi=True) if name != "lang"]

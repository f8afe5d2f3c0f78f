"""Putting the Flask app together."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, request
from flask_babel import Babel, get_locale
from flask_wtf.csrf import CSRFProtect

from companion.store import database
from companion.store.folder import ROOT, database_url, secret_key
from companion.store.tokens import new_token
from companion.web import api, errors, formats, groups, home, joining, log, phone, tables
from companion.web.eternity import api as eternity_api
from companion.web.eternity import referee
from companion.web.eternity import views as eternity_views
from companion.web.page import url_at

_PAGES = (
    home.pages,
    groups.pages,
    joining.pages,
    tables.pages,
    eternity_views.pages,
    referee.pages,
)
_APIS = (api.routes, eternity_api.routes)


def create_app(
    folder: Path,
    *,
    announce: Callable[[str, int], None] = lambda table_id, version: None,
    public_url: str | None = None,
    network_url: Callable[[], str | None] = lambda: None,
) -> Flask:
    """`announce` hears of each committed entry. `network_url` finds an address for phones."""
    folder.mkdir(parents=True, exist_ok=True)
    app = Flask("companion", root_path=str(ROOT), instance_path=str(folder.resolve()))
    app.config.update(
        SECRET_KEY=secret_key(folder),
        SQLALCHEMY_DATABASE_URI=database_url(folder.resolve()),
        MAX_CONTENT_LENGTH=64 * 1024,
        # Cookies ignore ports, so the default name would clash with other apps on this machine.
        SESSION_COOKIE_NAME="companion_session",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=phone.REMEMBERED_FOR,
        # The default of an hour is shorter than a game night.
        WTF_CSRF_TIME_LIMIT=None,
        ANNOUNCE=announce,
        PUBLIC_URL=public_url,
        NETWORK_URL=network_url,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    Babel(app)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(
        get_locale=get_locale, new_nonce=new_token, url_at=url_at, in_words=log.in_words
    )
    app.add_template_filter(formats.day)
    app.add_template_filter(formats.listed)

    csrf = CSRFProtect(app)
    for blueprint in _PAGES + _APIS:
        app.register_blueprint(blueprint)
    for blueprint in _APIS:
        csrf.exempt(blueprint)  # Writes there take a bearer token, never a cookie.
    errors.handle(app)
    app.after_request(phone.remember)
    app.after_request(_add_headers)
    database.connect(app)
    return app


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "private, no-cache"
    return response

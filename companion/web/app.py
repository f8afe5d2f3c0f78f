"""Putting the Flask app together."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask
from flask_wtf.csrf import CSRFProtect

from companion.store import database
from companion.store.folder import ROOT, database_url, secret_key
from companion.store.news import Audience
from companion.store.upgrading import upgrade
from companion.web import (
    api,
    errors,
    finish,
    groups,
    hardening,
    home,
    joining,
    limits,
    phone,
    setup,
    tables,
    templating,
)
from companion.web.compression import compress
from companion.web.eden import views as eden_views
from companion.web.eons import views as eons_views
from companion.web.eternity import api as eternity_api
from companion.web.eternity import referee
from companion.web.eternity import views as eternity_views
from companion.web.files import views as files
from companion.web.history import details, games, standings
from companion.web.result import views as result

_PAGES = (
    home.pages,
    setup.pages,
    groups.pages,
    joining.pages,
    tables.pages,
    finish.pages,
    games.pages,
    standings.pages,
    details.pages,
    files.pages,
    result.pages,
    eternity_views.pages,
    referee.pages,
    eden_views.pages,
    eons_views.pages,
)
_APIS = (api.routes, eternity_api.routes)


def create_app(
    folder: Path,
    *,
    public_url: str | None = None,
    network_url: Callable[[], str | None] = lambda: None,
) -> Flask:
    """It also migrates the database. `network_url` finds an address that phones can reach."""
    folder.mkdir(parents=True, exist_ok=True)
    upgrade(url := database_url(folder.resolve()), folder)
    app = hardening.HardenedFlask(
        "companion", root_path=str(ROOT), instance_path=str(folder.resolve())
    )
    app.config.update(
        SECRET_KEY=secret_key(folder),
        MAX_CONTENT_LENGTH=64 * 1024,
        # Cookies ignore ports, so the default name would clash with other apps on this machine.
        SESSION_COOKIE_NAME="companion_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=phone.REMEMBERED_FOR,
        # The default of an hour is shorter than a game night.
        WTF_CSRF_TIME_LIMIT=None,
        # That check needs a referrer, and we send none: an address can hold a token.
        WTF_CSRF_SSL_STRICT=False,
        # We show none of WTForms' own messages, and it would load their catalogue for each form.
        WTF_I18N_ENABLED=False,
        PUBLIC_URL=public_url,
        NETWORK_URL=network_url,
    )
    templating.set_up(app)
    app.before_request(hardening.refuse_nul)
    app.before_request(files.allow_uploads)
    csrf = CSRFProtect(app)
    for blueprint in _PAGES + _APIS:
        app.register_blueprint(blueprint)
    for blueprint in _APIS:
        csrf.exempt(blueprint)  # Writes there take a bearer token, never a cookie.
    errors.handle(app)
    app.after_request(compress)
    app.after_request(phone.remember)
    app.after_request(hardening.add_headers)
    app.extensions["audience"] = Audience()
    limits.set_up(app)
    database.connect(app, url)
    return app

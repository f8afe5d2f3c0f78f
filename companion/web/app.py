"""Putting the Flask app together."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask
from flask_wtf.csrf import CSRFProtect

from companion.games.refusal import Refusal
from companion.store.db import session
from companion.store.db.folder import ROOT, secret_key
from companion.web import templating
from companion.web.api import changes as changes_api
from companion.web.api import eternity as eternity_api
from companion.web.api import evenings as evenings_api
from companion.web.api import groups as groups_api
from companion.web.api import moves, openapi
from companion.web.api import tables as tables_api
from companion.web.games import result
from companion.web.games.eden import views as eden_views
from companion.web.games.eons import views as eons_views
from companion.web.games.eternity import blank_pad, guides, referee
from companion.web.games.eternity import views as eternity_views
from companion.web.games.eternity.learning import views as learning
from companion.web.http import assets, errors, limits, phone, responses
from companion.web.pad import entering, finish
from companion.web.pad import views as pad_views
from companion.web.pages import (
    changes,
    details,
    ending,
    founding,
    groups,
    history,
    home,
    joining,
    offline,
    past_games,
    players,
    recovery,
    regrouping,
    setup,
    welcome,
)
from companion.web.pages.evenings import (
    adjusting,
    arriving,
    hosting,
    printing,
    starting,
    who_is_here,
)
from companion.web.pages.evenings import views as evenings
from companion.web.pages.files import undoing
from companion.web.pages.files import views as files
from companion.web.pages.standings import careers, leaderboard, seasons

PAGES = (
    assets.pages,
    home.pages,
    welcome.pages,
    setup.pages,
    offline.pages,
    founding.pages,
    groups.pages,
    recovery.pages,
    regrouping.pages,
    joining.pages,
    pad_views.pages,
    finish.pages,
    history.pages,
    past_games.pages,
    leaderboard.pages,
    careers.pages,
    seasons.pages,
    starting.pages,
    evenings.pages,
    arriving.pages,
    hosting.pages,
    who_is_here.pages,
    adjusting.pages,
    printing.pages,
    players.pages,
    details.pages,
    changes.pages,
    ending.pages,
    files.pages,
    undoing.pages,
    result.pages,
    eternity_views.pages,
    blank_pad.pages,
    guides.pages,
    referee.pages,
    learning.pages,
    eden_views.pages,
    eons_views.pages,
)
_APIS = (
    tables_api.routes,
    changes_api.routes,
    eternity_api.routes,
    moves.routes,
    groups_api.routes,
    evenings_api.routes,
    openapi.routes,
)


def create_app(
    folder: Path,
    *,
    public_url: str | None = None,
    network_url: Callable[[], str | None] = lambda: None,
    invite_only: bool = False,
) -> Flask:
    """Create the Flask app for this data folder, and migrate its database.

    `network_url` returns an address at which phones can reach this machine, if there is one.
    """
    app = responses.HardenedFlask(
        "companion", root_path=str(ROOT), instance_path=str(folder.resolve())
    )
    session.connect(app, folder)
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
        # The strict check needs a referrer, and we send none because a URL can hold a token.
        WTF_CSRF_SSL_STRICT=False,
        # We show none of WTForms' own messages, and it would load their catalogue for each form.
        WTF_I18N_ENABLED=False,
        PUBLIC_URL=public_url,
        NETWORK_URL=network_url,
        INVITE_ONLY=invite_only,
    )
    templating.set_up(app)
    app.before_request(responses.refuse_nul)
    app.before_request(errors.refuse_unread)
    app.before_request(files.allow_uploads)
    csrf = CSRFProtect(app)
    for blueprint in PAGES + _APIS:
        app.register_blueprint(blueprint)
    for blueprint in _APIS:
        csrf.exempt(blueprint)  # The API takes a bearer token, never a cookie.
    errors.handle(app)
    app.register_error_handler(Refusal, entering.refused)
    app.after_request(responses.compress)
    app.after_request(phone.remember)
    app.after_request(responses.add_headers)
    limits.set_up(app)
    return app

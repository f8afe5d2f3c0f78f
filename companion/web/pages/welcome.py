"""The welcome page, which opens on the computer that runs the server, and leads phones to it.

Its address holds a secret from the server's own process. Being on the same computer proves
nothing, since behind a proxy every visitor seems to be.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.store.errors import NotFound
from companion.store.groups import groups, recovery
from companion.store.groups.access import secret_links
from companion.store.tokens import new_token
from companion.web.http import links, phone

pages = Blueprint("welcome", __name__)
_WAYS_IN = ("home.home", "tables.pad", "joining.join", "recovery.rescue")
_MOST_VISITORS = 20


@dataclass
class Welcome:
    """What the welcome page knows, for as long as the server runs."""

    secret: str = field(default_factory=new_token)
    former_address: str | None = None
    """The address that phones knew, if they will not be recognised at the present one."""

    own_tokens: set[str] = field(default_factory=set)
    """The cookies of the browsers that show the page, which do not count as phones."""

    visitors: set[str] = field(default_factory=set)
    """The cookies of the browsers that asked for any other page."""

    rescue: str | None = None
    """The token of the rescue link on show."""

    @property
    def phone_arrived(self) -> bool:
        return bool(self.visitors - self.own_tokens)


@pages.get("/welcome/<token>")
def show(token: str) -> str:
    """Show the QR code that leads to Home, and whether a phone has got through."""
    welcome, site = _welcome_with(token), links.site_url()
    welcome.own_tokens.add(phone.token())
    rescue = _unused_rescue(welcome)
    return render_template(
        "pages/welcome.html",
        welcome=welcome,
        site=site,
        reachable=links.phones_can_reach(site),
        has_groups=groups.any_exists(),
        rescue_link=rescue and links.shared_link("recovery.rescue", rescue),
        qr=links.qr_svg,
    )


@pages.post("/welcome/<token>")
def make_rescue_link(token: str) -> ResponseReturnValue:
    """Put a rescue link on the welcome page, unless it has one that still works."""
    welcome = _welcome_with(token)
    welcome.rescue = _unused_rescue(welcome) or recovery.new_rescue()
    return redirect(url_for(".show", token=token), 303)


@pages.before_app_request
def _notice_a_phone() -> None:
    """Note who asks for one of the pages that a phone starts on."""
    welcome = current_app.extensions.get("welcome")
    if not welcome or len(welcome.visitors) >= _MOST_VISITORS or request.endpoint not in _WAYS_IN:
        return
    # The computer itself can reach its own address even when a firewall keeps the phones out.
    site = links.site_url()
    is_own_address = links.phones_can_reach(site) and request.remote_addr == urlsplit(site).hostname
    if not is_own_address:
        welcome.visitors.add(phone.token())


def _welcome_with(token: str) -> Welcome:
    """Return the server's Welcome if this is its secret, or else answer 404."""
    welcome: Welcome | None = current_app.extensions.get("welcome")
    if not (welcome and secrets.compare_digest(token.encode(), welcome.secret.encode())):
        abort(404)
    return welcome


def _unused_rescue(welcome: Welcome) -> str | None:
    """Return the token of the page's rescue link, unless it has been used or has expired."""
    with suppress(NotFound):
        if welcome.rescue and not secret_links.find_rescue(welcome.rescue, phone.token()).used_by:
            return welcome.rescue
    return None

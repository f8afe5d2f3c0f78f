"""Knowing a phone again, by a random token in a cookie."""

import re
from datetime import timedelta

from flask import Response, g, request, session

from companion.store.db.models import Device
from companion.store.groups import access
from companion.store.tokens import new_token
from companion.web.http.responses import over_https

REMEMBERED_FOR = timedelta(days=400)  # The longest that browsers allow.
_COOKIE = "companion_phone"


def token() -> str:
    if "phone" not in g:
        known = request.cookies.get(_COOKIE, "")
        g.phone = known if re.fullmatch(r"[\w-]{24}", known, re.ASCII) else new_token()
    return str(g.phone)


def remember(response: Response) -> Response:
    """Set with every page, so a phone has its token before it first taps, or double-taps."""
    if response.mimetype == "text/html" and ("phone" in g or "csrf_token" in g):
        if not session.permanent:
            session.permanent = True
        response.set_cookie(
            _COOKIE,
            token(),
            max_age=REMEMBERED_FOR,
            httponly=True,
            samesite="Lax",
            secure=over_https(),
        )
    return response


def current_device() -> Device | None:
    """This phone in the group that it last used."""
    devices = access.devices_of(token())
    chosen = [device for device in devices if device.group_id == session.get("group")]
    return next(iter(chosen or devices), None)


def switch_to(group_id: str) -> None:
    session["group"] = group_id

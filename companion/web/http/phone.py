"""Recognising a phone by a random token in a cookie."""

import re
from datetime import timedelta

from flask import Response, g, request, session

from companion.store.db.models import Device
from companion.store.groups import devices
from companion.store.groups.access import roles
from companion.store.tokens import new_token
from companion.web.http.labels import label_of
from companion.web.http.responses import PHONE_COOKIE, cookies_withheld, over_https

REMEMBERED_FOR = timedelta(days=400)  # Browsers keep no cookie for longer.


def token() -> str:
    """Return this phone's token from its cookie, or a new one if it has no valid cookie."""
    if "phone" not in g:
        known = request.cookies.get(PHONE_COOKIE, "")
        g.phone = known if re.fullmatch(r"[\w-]{24}", known, re.ASCII) else new_token()
    return str(g.phone)


def remember(response: Response) -> Response:
    """Set the cookie that identifies this phone, on an HTML page that used its token or a CSRF one.

    The phone then has its token before its first tap, so both halves of a double tap share it.
    """
    is_page = response.mimetype == "text/html" and ("phone" in g or "csrf_token" in g)
    if is_page and not cookies_withheld():
        if not session.permanent:
            session.permanent = True
        response.set_cookie(
            PHONE_COOKIE,
            token(),
            max_age=REMEMBERED_FOR,
            httponly=True,
            samesite="Lax",
            secure=over_https(),
        )
    return response


def current_device(group_id: str | None = None) -> Device | None:
    """Return this phone's device in the given group, else in its last used group, else in any."""
    own = {device.group_id: device for device in roles.devices_of(token())}
    wanted = (group_id, session.get("group"), *own)
    return next((own[id] for id in wanted if id in own), None)


def current_host() -> Device | None:
    """Return this phone's current device if it is a host, else any host device of the phone."""
    device = current_device()
    return device if device and device.host else next(iter(roles.hosts_of(token())), None)


def switch_to(group_id: str) -> None:
    """Make this the phone's current group, and label its device by its User-Agent.

    The label is set here because every way of joining a group ends with this call.
    """
    session["group"] = group_id
    if device := roles.device_in(group_id, token()):
        devices.set_label(device, label_of(request.user_agent.string))

"""Links that work on somebody else's phone, and their QR codes."""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import qrcode
from flask import current_app, request, url_for
from markupsafe import Markup
from qrcode.image.svg import SvgPathFillImage


def is_this_machine_only(host: str) -> bool:
    """Return whether the host is localhost, a loopback address or an unspecified one."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def phones_can_reach(url: str) -> bool:
    return not is_this_machine_only(urlsplit(url).hostname or "localhost")


def _is_local_name(url: str) -> bool:
    """Return whether the URL is like http://laptop.local, which some phones cannot resolve."""
    parts = urlsplit(url)
    return parts.scheme == "http" and (parts.hostname or "").rstrip(".").endswith(".local")


def site_url() -> str:
    """Return the best base URL for links to this server. It may still work only on this machine."""
    if public_url := current_app.config["PUBLIC_URL"]:
        return str(public_url)
    asked_at = request.host_url.rstrip("/")
    if phones_can_reach(asked_at) and not _is_local_name(asked_at):
        return asked_at
    return str(current_app.config["NETWORK_URL"]() or asked_at)


def shared_link(endpoint: str, token: str) -> str:
    """Return the full URL of an endpoint that takes a token, for opening on another phone."""
    return site_url() + url_for(endpoint, token=token)


# This is cached because a wall display is rendered again after each round at any table.
@lru_cache(maxsize=32)
def qr_svg(link: str) -> Markup:
    image = qrcode.make(link, image_factory=SvgPathFillImage)
    return Markup(image.to_string(encoding="unicode"))

"""Links that work on somebody else's phone, and their QR codes."""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import qrcode
from flask import current_app, request, url_for
from markupsafe import Markup
from qrcode.image.svg import SvgPathFillImage


def is_this_machine_only(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def phones_can_reach(url: str) -> bool:
    return not is_this_machine_only(urlsplit(url).hostname or "localhost")


def _is_local_name(url: str) -> bool:
    """Such as http://laptop.local, which not every guest's phone can look up."""
    parts = urlsplit(url)
    return parts.scheme == "http" and (parts.hostname or "").rstrip(".").endswith(".local")


def site_url() -> str:
    """The best address we know of. It may still be one that only this machine can open."""
    if public_url := current_app.config["PUBLIC_URL"]:
        return str(public_url)
    asked_at = request.host_url.rstrip("/")
    if phones_can_reach(asked_at) and not _is_local_name(asked_at):
        return asked_at
    return str(current_app.config["NETWORK_URL"]() or asked_at)


def shared_link(endpoint: str, token: str) -> str:
    return site_url() + url_for(endpoint, token=token)


@lru_cache(maxsize=32)  # A wall draws its own again after each round at any table.
def qr_svg(link: str) -> Markup:
    image = qrcode.make(link, image_factory=SvgPathFillImage)
    return Markup(image.to_string(encoding="unicode"))

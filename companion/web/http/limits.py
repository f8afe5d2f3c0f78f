"""How fast strangers may knock. Counts are kept in this process's memory."""

from ipaddress import ip_network
from math import ceil
from time import time

from flask import Flask, current_app, request
from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.store.errors import TooMany

RATES: dict[str, list[RateLimitItem]] = {
    "wrong_codes": parse_many("20/minute; 200/hour"),
    "new_tables": parse_many("5000/hour"),
    "files": parse_many("200/hour"),
}


def set_up(app: Flask) -> None:
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())


def address() -> str:
    """One IPv6 subscriber holds a whole /64."""
    remote = request.remote_addr or ""
    try:
        wide = ":" in remote and "." not in remote
        return str(ip_network((remote, 64), strict=False)) if wide else remote
    except ValueError:
        return remote


def check(name: str, who: str) -> None:
    limiter = current_app.extensions["limiter"]
    for rate in RATES[name]:
        if not limiter.test(rate, name, who):
            seconds = max(1, ceil(limiter.get_window_stats(rate, name, who).reset_time - time()))
            raise TooMany(f"too_many_{name}", seconds=seconds, minutes=ceil(seconds / 60))


def count(name: str, who: str) -> None:
    for rate in RATES[name]:
        current_app.extensions["limiter"].hit(rate, name, who)


def take(name: str, group_id: str | None) -> None:
    """A group has its own allowance, so strangers at its address cannot use that up."""
    who = group_id or address()
    check(name, who)
    count(name, who)

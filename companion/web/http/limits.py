"""Rate limits on guessing codes and on costly work. The counts are in this process's memory."""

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
    "practice": parse_many("600/minute"),
    "reviews": parse_many("60/minute"),
}


def set_up(app: Flask) -> None:
    """Give the app its rate limiter."""
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())


def address() -> str:
    """Return the client's IP address, or for IPv6 its /64, since one subscriber holds all of it."""
    remote = request.remote_addr or ""
    try:
        wide = ":" in remote and "." not in remote
        return str(ip_network((remote, 64), strict=False)) if wide else remote
    except ValueError:
        return remote


def check(name: str, who: str) -> None:
    """Raise TooMany if `who` has used up the named rate limit. This does not count as a use."""
    limiter = current_app.extensions["limiter"]
    for rate in RATES[name]:
        if not limiter.test(rate, name, who):
            seconds = max(1, ceil(limiter.get_window_stats(rate, name, who).reset_time - time()))
            raise TooMany(f"too_many_{name}", seconds=seconds, minutes=ceil(seconds / 60))


def count(name: str, who: str) -> None:
    """Count one use of the named rate limit by `who`."""
    for rate in RATES[name]:
        current_app.extensions["limiter"].hit(rate, name, who)


def check_and_count(name: str, group_id: str | None) -> None:
    """Count one use of the named rate limit, or raise TooMany if it is used up.

    A group has its own allowance, so that strangers at the same IP address cannot use it up.
    Without a group, the IP address is counted.
    """
    who = group_id or address()
    check(name, who)
    count(name, who)

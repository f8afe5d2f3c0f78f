import pytest

from tests.browser.offline.cabin import packed
from tests.browser.offline.line import Line
from tests.support.phones import Phone as PlainPhone
from tests.support.worked_games import CLASSIC


@pytest.fixture
def at_localhost(new_phone):
    """Where the browser allows a service worker. It carries on from a phone without scripts."""

    lines = []

    def at_localhost(server, plain=None, **options):
        known = plain.cookies["cookies"] if plain else []
        options["storage_state"] = {"cookies": [one | {"domain": "localhost"} for one in known]}
        lines.append(Line(server))
        phone = new_phone(f"http://localhost:{lines[-1].port}", **options)
        phone.cut, phone.stall = lines[-1].cut, lines[-1].stall
        phone.page.goto("/")
        return packed(phone)

    yield at_localhost
    for line in lines:
        line.close()


@pytest.fixture
def club(server):
    """The host of a group with one finished game."""
    return PlainPhone.of(server).start().play(CLASSIC)


@pytest.fixture
def phone(at_localhost, server, club):
    return at_localhost(server, club)

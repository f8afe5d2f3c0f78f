import pytest

from tests.support.phones import Phone
from tests.web.games.eons.forms import begin


@pytest.fixture
def host(app, shortcut):
    """On Ana's first turn against Ben, with the clock at 12."""

    def start(host):
        begin(host)

    shortcut(start, host := Phone(app))
    return host


@pytest.fixture
def ben(app, host):
    return Phone(app).join(host, "Ben")

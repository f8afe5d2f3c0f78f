import pytest

from tests.support.phones import Phone
from tests.web.games.eons.forms import begin


@pytest.fixture
def host(app, shortcut):
    """On Ana's first turn against Ben, with the clock at 12."""
    return shortcut(begin, Phone(app))


@pytest.fixture
def ben(app, host):
    return Phone(app).join(host, "Ben")

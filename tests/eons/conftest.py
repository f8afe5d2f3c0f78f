import pytest

from tests.eons.forms import begin
from tests.web.phones import Phone


@pytest.fixture
def host(app):
    """On Ana's first turn against Ben, with the clock at 12."""
    return begin(Phone(app))


@pytest.fixture
def ben(app, host):
    return Phone(app).join(host, "Ben")

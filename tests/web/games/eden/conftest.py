import pytest

from tests.support.phones import Phone


@pytest.fixture
def host(app):
    """On the pad of a new game for Ana and Ben."""
    return Phone(app).start(["Ana", "Ben"], "eden")


@pytest.fixture
def ben(app, host):
    return Phone(app).join(host, "Ben")

import pytest

from tests.web.phones import Phone


@pytest.fixture
def host(app):
    """On the pad of a new classic game for Ana, Ben, Chloé and Dev."""
    return Phone(app).start()


@pytest.fixture
def ben(app, host):
    return Phone(app).join(host, "Ben")


@pytest.fixture
def group_id(host):
    return host.group_id

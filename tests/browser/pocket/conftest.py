import pytest

from tests.browser.pocket.steps import home
from tests.support.static_host import FOLDER, hosted


@pytest.fixture(scope="session")
def static_host(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("host")) as host:
        yield host


@pytest.fixture
def new_pocket(new_phone, static_host):
    """A phone on the pocket pad's Home. Nothing that it asks for may be missing."""
    static_host.log.clear()
    site = f"http://pad.test:{static_host.port}/{FOLDER}/"
    yield lambda **options: home(new_phone(site, **options))
    assert [path for path, status in static_host.log if status >= 400] == []


@pytest.fixture
def phone(new_pocket):
    return new_pocket()

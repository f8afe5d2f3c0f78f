import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.phones import Phone

# A name, not localhost: browsers withhold many features from plain HTTP everywhere else.
HOST = "pad.test"


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=found,
                args=[rules],
                ignore_default_args=["--disable-back-forward-cache"],
            )
        except Error as error:
            reason = "No Chromium: install it, or set CHROMIUM to its path."
            if os.environ.get("CI") == "true":
                pytest.fail(f"{reason}\n{error}")
            pytest.skip(reason)
        yield browser
        browser.close()


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def new_phone(**options):
        phones.append(Phone(browser, f"http://{HOST}:{server.port}", **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def host(new_phone):
    """On the pad of a new classic game for Ana, Ben, Chloé and Dev."""
    return new_phone().start()


@pytest.fixture
def ben(new_phone, host):
    return new_phone().join(host.scan_invitation(), "Ben")

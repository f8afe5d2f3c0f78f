import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.spares import Spares
from tests.support.phones import Phone as PlainPhone

# A name, not localhost: browsers withhold many features from plain HTTP everywhere else.
HOST = "pad.test"


@pytest.fixture(scope="session")
def launch():
    # The shell is Chromium without its window, which would cost each phone a second or two.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"

    # Pages here are too short-lived to gain from V8's optimising compilers, so those are off.
    always = [rules, "--js-flags=--max-opt=1"]

    def launch(*args, **options):
        try:
            return playwright.chromium.launch(
                executable_path=found, args=[*always, *args], **options
            )
        except Error as error:
            reason = "No Chromium: install it, or set CHROMIUM to its path."
            if os.environ.get("CI") == "true":
                pytest.fail(f"{reason}\n{error}")
            pytest.skip(reason)

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture(scope="session")
def browser(launch):
    """Like a phone's, it keeps pages alive for Back."""
    with launch("--enable-bfcache", ignore_default_args=["--disable-back-forward-cache"]) as it:
        yield it


@pytest.fixture(scope="session")
def spares():
    return Spares()


@pytest.fixture
def new_phone(browser, server, spares):
    phones = []

    def new_phone(site=None, **options):
        address = site or f"http://{HOST}:{server.port}"
        phones.append(spares.take(browser, address, reusable=not site, **options))
        return phones[-1]

    yield new_phone
    errors = [error for phone in phones for error in phone.errors]
    for phone in phones:
        spares.give_back(phone)
    assert errors == [], "A script failed."


@pytest.fixture
def in_browser(new_phone):
    """Carries on from a phone without scripts, which gets to a pad far sooner."""

    def in_browser(plain, **options):
        phone = new_phone(storage_state=plain.cookies, **options)
        phone.page.goto(plain.path)
        return phone

    return in_browser


@pytest.fixture
def table(server):
    """The host of a new classic game for Ana, Ben, Chloé and Dev."""
    return PlainPhone.of(server).start()


@pytest.fixture
def host(in_browser, table):
    return in_browser(table)


@pytest.fixture
def ben(in_browser, server, table):
    return in_browser(PlainPhone.of(server).join(table, "Ben"))

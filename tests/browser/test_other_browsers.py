"""One short whole game in Firefox and in WebKit, with two windows, and one on the pocket pad."""

import io
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import program
from tests.support.static_host import FOLDER, hosted
from tests.support.worked_games import DEAD_HEAT

FORGET_LAST_TAP = "delete localStorage['last tap']; delete localStorage['pocket last tap']"


def firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    service = webdriver.WebKitGTKService(
        program("WebKitWebDriver"), env=stack.enter_context(screen())
    )
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@contextmanager
def screen():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = xvfb.stdout.readline().strip()
            yield os.environ | {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        finally:
            xvfb.terminate()


class Window:
    def __init__(self, driver):
        # WebKit may never answer a request for a screenshot. A GET that times out is sent again.
        driver.command_executor.client_config.timeout = 30
        driver.set_window_size(500, 900)
        self._driver, self._handle = driver, driver.current_window_handle

    @property
    def driver(self):
        if self._driver.current_window_handle != self._handle:
            self._driver.switch_to.window(self._handle)
        return self._driver

    def until(self, holds):
        wait = WebDriverWait(self.driver, 30, 0.05, [WebDriverException])
        return wait.until(lambda _: holds())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def run(self, script):
        return self.driver.execute_script(script)

    def tap(self, *selectors):
        for selector in selectors:
            target = self.find(f"{selector}:not(:disabled)")
            self.run(FORGET_LAST_TAP)
            target.click()

    def save(self, *numbers):
        self.tap(*(f"[data-number='{number}']" for number in numbers), "#save")

    def sees(self, text, within):
        self.until(lambda: text in self.find(within).get_property("innerText"))

    def sees_totals(self, *totals):
        shown = "return [...document.querySelectorAll('td.total')].map((td) => +td.textContent)"
        self.until(lambda: self.run(shown) == list(totals))

    def is_drawn(self, selector):
        """By its pixels, since an icon can be in the page and still not be painted."""
        picture = Image.open(io.BytesIO(self.find(selector).screenshot_as_png)).convert("L")
        darkest, lightest = picture.getextrema()
        return lightest - darkest > 60


@pytest.fixture(autouse=True)
def _selenium_fetches_nothing(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")


def test_a_whole_game_on_the_pocket_pad_in_webkit(tmp_path):
    with hosted(tmp_path) as host, ExitStack() as stack:
        phone = Window(stack.enter_context(webkit(stack)))
        phone.driver.get(f"http://127.0.0.1:{host.port}/{FOLDER}/")
        phone.sees("ready to use with no network", "main")
        phone.tap(".thumb .main")
        for seat, name in enumerate(["Ana", "Ben"]):
            phone.find(f"[name=names-{seat}]").send_keys(name)
        phone.tap(".thumb .main")
        for number, (ana, ben) in enumerate(DEAD_HEAT, 1):
            phone.sees(f"Round {number}", "h1")
            phone.save(*ana, *ben)
        phone.sees("share the win", "#finish")
        phone.find("#result-save[download$=png]")
        width = "return document.querySelector('#result-picture').naturalWidth"
        assert phone.until(lambda: phone.run(width) == 1080)
        phone.tap(".bar > a")
        phone.sees("Ana", "#latest-games")


@pytest.mark.parametrize("open_browser", [firefox, webkit])
def test_a_whole_game_on_two_phones(server, open_browser):
    site = f"http://127.0.0.1:{server.port}"
    with ExitStack() as stack:
        host = Window(browser := stack.enter_context(open_browser(stack)))
        # Firefox is slow to start twice, and WebKit can hang on a screenshot of a second window.
        if open_browser is firefox:
            browser.switch_to.new_window("window")
        else:
            browser = stack.enter_context(open_browser(stack))
        guest = Window(browser)
        host.driver.get(f"{site}/new")
        for seat, name in enumerate(["Ana", "Ben"]):
            host.find(f"[name=names-{seat}]").send_keys(name)
        host.tap(".thumb .main", "a[href$='/invite']")
        # Under another name for the server, the second window has cookies of its own.
        link = host.find("#join-link").get_attribute("href")
        guest.driver.get(link.replace("127.0.0.1", "localhost"))
        host.tap(".thumb .main")
        guest.tap(".names button[value='1']")

        guest.sees("Ben’s tricks", "#next")
        guest.save(*DEAD_HEAT[0][1])
        host.sees_totals(0, 2)
        guest.sees("Waiting for Ana", "#why")
        host.save(*DEAD_HEAT[0][0])
        for number, (ana, ben) in enumerate(DEAD_HEAT[1:], 2):
            host.sees(f"Round {number}", "h1")
            host.save(*ana, *ben)
        guest.sees("share the win", "#finish")
        assert guest.until(lambda: guest.is_drawn("#picture .icon"))
        assert guest.until(lambda: guest.is_drawn("#row-1 .icon"))
        assert guest.find("#sheet").rect["height"] - guest.find("#sheet table").rect["height"] < 4

        guest.tap("td[data-round='1'][data-seat='1']")
        guest.save(3, 3)
        host.sees_totals(7, 10)
        host.sees("Ben wins", "#finish")
        host.tap("a[href$='/picture']")
        host.find("#save[download$=png]")
        size = "return [picture.naturalWidth, picture.naturalHeight]"
        assert host.until(lambda: host.run(size) == [1080, 1320])

"""Phones that one test leaves for the next. A new browser context costs a third of a short test."""

from collections import defaultdict

from playwright.sync_api import Error

from tests.browser.phones import Phone

# What these do would outlast the test, so a phone on which one was used is thrown away.
_LASTING = (
    *("on", "once", "route", "add_init_script", "close", "new_page", "new_cdp_session"),
    *("emulate_media", "set_viewport_size", "clock"),
)
# A late answer would put this test's cookies back, in the middle of the next test.
_STOP_REQUESTS = "stop(); window.fetch = () => new Promise(() => {}); 0"


class Spares:
    def __init__(self):
        self._idle, self._kinds = defaultdict(list), {}

    def take(self, browser, site, reusable, storage_state=None, **options):
        """Return a phone. It is `reusable` only if its site outlasts the test."""
        kind = browser, site, repr(options)
        if self._idle[kind]:
            phone = self._idle[kind].pop()
        else:
            phone = Phone(browser, site, **options)
            if reusable and "locale" not in options:
                self._kinds[phone] = kind, phone.context.new_cdp_session(phone.page)
                for part in (phone.page, phone.context):
                    part.__class__ = _watched(type(part), lambda: self._kinds.pop(phone, None))
        phone.context.add_cookies(storage_state["cookies"] if storage_state else [])
        return phone

    def give_back(self, phone):
        """Make the phone forget the test, or close it if it cannot."""
        if phone not in self._kinds or len(phone.context.pages) > 1:
            return phone.context.close()
        kind, devtools = self._kinds[phone]
        try:
            phone.page.evaluate(_STOP_REQUESTS)
            phone.online().page.goto("static/icon.svg")  # It is on the same site, with no scripts.
        except Error:  # The test's last page has set off for another by itself.
            return phone.context.close()
        phone.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        devtools.send("Page.resetNavigationHistory")
        phone.context.clear_cookies()
        phone.taps, phone.errors = 0, []
        return self._idle[kind].append(phone)


def _watched(base, on_lasting_use):
    class Watched(base):
        def __getattribute__(self, name):
            if name in _LASTING:
                on_lasting_use()
            return super().__getattribute__(name)

    return Watched

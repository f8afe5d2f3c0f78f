"""One sweep of the tour, with every check made while a page is open."""

import pytest

from companion.games import GAMES
from companion.messages.catalogues import LANGUAGES, SOURCE
from tests.browser.checks import (
    in_both_themes,
    misfits,
    spills_with_text_doubled,
)
from tests.browser.tour import tour, visit

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


@pytest.mark.parametrize("game", GAMES)
def test_every_page_is_accessible_and_fits_360_px_in_every_language(server, new_phone, game):
    cookies, pages = tour(server, game)
    options, found = {"storage_state": cookies, "reduced_motion": "reduce"}, {}
    phones = {language: new_phone(**options, locale=language) for language in LANGUAGES}
    tv, seen = new_phone(**options | TV), []
    for name, url in pages.items():
        for language, phone in phones.items():
            visit(phone, url)
            assert phone.page.evaluate("document.documentElement.lang") == language
            found[name, language] = misfits(phone)
        found[name, "axe"] = in_both_themes(phones[SOURCE], seen)
        found[name, "200%"] = spills_with_text_doubled(phones[SOURCE])
        if name.startswith("watch"):
            visit(tv, url)
            found[name, "TV"] = in_both_themes(tv, seen)
    assert {check: faults for check, faults in found.items() if faults} == {}

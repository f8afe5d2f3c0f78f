"""One table of a club evening, with no Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline.cabin import packed
from tests.support.evenings import ROUNDS, Evening
from tests.support.phones import Phone as PlainPhone


def table_of(evening, name):
    return next(table for table in evening.tables if name in table["players"])


@pytest.fixture
def evening(club):
    (evening := Evening(club)).draw()
    return evening


@pytest.fixture
def finn(server, at_localhost, evening):
    """On his table's pad, with the Wi-Fi off."""
    finn = at_localhost(server, PlainPhone.of(server).open(evening.links["join_url"]).tap("Finn"))
    finn.press("Resume")
    return packed(finn.sees("Live", "#connection")).offline()


def test_a_whole_sitting_offline_ends_back_at_the_evening_and_follows_the_next_draw(evening, finn):
    own = table_of(evening, "Finn")
    finn.page.goto("/")
    finn.sees("This is a saved copy").press("Thursday", "#evenings")
    finn.press("Open the pad")
    finn.play([ROUNDS[4]] * 3)
    finn.sees("wins", "#ended")
    expect(finn.button("Rematch")).to_have_count(0)
    finn.press("Back to the evening", "#ended")
    finn.sees("Not sent yet").online().sees("You will get a table in the next draw")
    assert evening.scores[own["players"][0]] == 1

    evening.play(next(table for table in evening.tables if table["id"] != own["id"]))
    evening.draw()
    expect(finn.page).to_have_url(f"/tables/{table_of(evening, 'Finn')['id']}", timeout=30_000)


def test_a_round_that_waited_through_a_new_draw_reaches_the_host(club, evening, finn):
    old = f"/tables/{table_of(evening, 'Finn')['id']}"
    finn.enter(1, ROUNDS[4])
    finn.sees_round(2)
    club.open(evening.page).tap("Draw again")
    finn.online().sees("were kept for the host").sees("The draw has changed")
    assert club.open(evening.page).page.css_first("#set-aside a").attrs["href"] == old
    assert club.open(old).totals == [6, 5, 1, 0]
    assert "From an earlier draw" in club.text
    finn.press("Open the pad")
    expect(finn.page).to_have_url(f"/tables/{table_of(evening, 'Finn')['id']}")

"""What opens with no server in reach, and what becomes of it afterwards."""

import shutil

from playwright.sync_api import expect

from companion.store.db.folder import ROOT
from tests.browser.offline.cabin import arrived, packed
from tests.support.phones import Phone as PlainPhone
from tests.support.servers import Server
from tests.support.worked_games import CLASSIC, DEAD_HEAT

KEPT_TEXT = """async () => {
  const pages = await (await caches.open("pages")).matchAll();
  return (await Promise.all(pages.map((page) => page.text()))).join();
}"""


def test_home_the_latest_games_and_the_rules_open_and_other_pages_say_why_not(phone, club):
    packed(phone.start(["Kim", "Max"])).enter(1, DEAD_HEAT[0])
    phone.sees_version(1).offline().page.reload()
    phone.sees_round(2).sees_totals(3, 2).sees("Not connected").tap("#menu summary")
    phone.press("How to play")
    phone.sees("You must play the suit").page.goto("/")
    phone.sees("This is a saved copy").press("Chloé", ".games >> nth=-1")
    phone.sees_totals(*club.totals).page.goto("/")
    phone.press("History")
    phone.sees("This page needs the server").online().sees("Classic")


def test_the_kept_pad_has_every_round_that_the_server_accepted(phone):
    packed(phone.start()).enter(1, CLASSIC[0])
    phone.sees_version(1).offline().enter(2, CLASSIC[1])
    totals = phone.sees_round(3).page.locator("td.total").all_inner_texts()
    phone.page.reload()
    phone.sees_round(3).sees_totals(*totals).online().sees_version(2).sees_totals(*totals)


def test_a_revoked_phone_loses_its_pages_when_it_next_connects(server, at_localhost, club):
    ben = at_localhost(server, PlainPhone.of(server).join(club, "Ben"))
    assert "Chloé" in ben.page.evaluate(KEPT_TEXT)
    club.open(f"/groups/{club.group_id}").tap("Revoke")
    ben.page.reload()
    assert "Chloé" not in packed(ben).page.evaluate(KEPT_TEXT)


def test_an_upgrade_brings_new_scripts_and_loses_nothing_that_waits(at_localhost, tmp_path):
    for folder in ("companion", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with Server(tmp_path / "data", cwd=tmp_path) as server:
        phone = at_localhost(server)
        server.kill()
        phone.start(["Kim", "Max"]).play(DEAD_HEAT[:2])
        old = phone.page.locator("script[src]").first.get_attribute("src")
        with (tmp_path / "static/js/phone.js").open("a") as script:
            script.write("document.body.dataset.upgraded = true;")
        server.start()
        arrived(phone)
        packed(phone.sees_version(2).sees_totals(5, 5))
        assert old not in phone.page.evaluate(KEPT_TEXT)
    phone.page.goto("/new")
    expect(phone.page.locator("body")).to_have_attribute("data-upgraded", "true")


def test_plain_http_keeps_nothing_and_promises_nothing(host):
    assert not host.page.evaluate("'serviceWorker' in navigator")
    host.offline().play(CLASSIC)
    host.sees("is not final")
    expect(host.button("Rematch")).to_be_hidden()

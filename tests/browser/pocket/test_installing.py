"""The pocket pad with no network, and after a new one is put on its host."""

from playwright.sync_api import expect

from companion.web.pocket import site
from tests.browser.offline.cabin import until
from tests.browser.offline.line import Line
from tests.browser.pocket.steps import home, start
from tests.support.static_host import FOLDER, hosted, pocket_files
from tests.support.worked_games import DEAD_HEAT

IS_UPDATED = """async () =>
    (await (await caches.match("classic-2"))?.text())?.includes("data-edition")"""


def test_it_opens_with_no_network_and_an_update_keeps_the_game(new_phone, tmp_path):
    with hosted(tmp_path) as host:
        line = Line(host)
        phone = home(new_phone(address := f"http://localhost:{line.port}/{FOLDER}/"))
        expect(phone.page.locator("#ready")).to_be_visible()
        manifest = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == address

        line.cut()
        home(phone).press("How to play")
        phone.sees("You must play the suit")
        start(phone, ["Kim", "Max"]).enter(1, DEAD_HEAT[0])
        phone.sees_round(2).keys(4)

        old = pocket_files()["classic-2.html"]
        (host.folder / "classic-2.html").write_bytes(
            new := old.replace(b"<body", b"<body data-edition")
        )
        stamps = (site._hash(page).encode() for page in (old, new))
        (host.folder / "offline/pages").write_bytes(
            pocket_files()["offline/pages"].replace(*stamps)
        )
        line.cut(False)
        phone.page.reload()
        until(phone, IS_UPDATED)
        line.close()
    phone.page.reload()
    expect(phone.page.locator("body")).to_have_attribute("data-edition", "")
    phone.sees_totals(3, 2).sees_picked(0, 4, "")

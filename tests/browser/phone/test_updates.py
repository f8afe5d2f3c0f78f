"""A new pad comes down the stream, and no phone asks for it."""

from playwright.sync_api import expect

from tests.support.groups import found_group
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def requests_of(*phones):
    made = []
    for phone in phones:
        phone.sees("Live", "#connection").page.wait_for_load_state()
        phone.page.on("request", lambda it: "/assets/" in it.url or made.append(it))
    return made


def test_a_save_is_one_post_and_each_phone_gets_its_own_parts(server, table, in_browser, host, ben):
    claire = in_browser(Phone.of(server).join(table, "Chloé"), locale="fr")
    host.sees_version(2)
    ben.sees_version(2)
    made = requests_of(host, ben)
    ben.keys(3, 2).press("Save round 1")
    ben.has_sent_all().sees("Erase round 1", "#undo").sees_picked(1, 3, 2)
    claire.sees("Manche 1").sees_picked(1, 3, 2)
    host.sees_picked(1, 3, 2)
    expect(host.page.locator("#undo, #own-seat")).to_have_count(0)
    expect(claire.page.locator("#own-seat")).to_have_attribute("data-seat", "2")
    assert [(it.method, it.headers["x-companion-live"]) for it in made] == [("POST", "y")]
    ben.press("Erase round 1")
    host.sees_picked(1, "", "")
    assert len(made) == 2


def test_a_phone_whose_pad_does_not_come_asks_for_it(host):
    host.page.add_init_script(
        """const { set } = Object.getOwnPropertyDescriptor(EventSource.prototype, "onmessage");
        Object.defineProperty(EventSource.prototype, "onmessage", {
          set(hear) { set.call(this, (event) => event.data.includes("<main") || hear(event)) },
        })"""
    )
    host.page.reload()
    made = requests_of(host)
    host.enter(1, CLASSIC[0])
    host.has_sent_all().sees_version(1).sees_totals(6, 2, 0, 2)
    assert [it.method for it in made] == ["POST", "GET"]


def test_a_pushed_pad_keeps_the_groups_name(table, in_browser):
    pad = table.path
    found_group(table, "Family")
    host = in_browser(table.open(pad)).sees("Ana", "#group")
    host.keys(3, 2).press("Save round 1")
    host.has_sent_all().sees_version(1).sees("Ana", "#group")

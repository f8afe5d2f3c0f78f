"""Files in an app on an iPhone's home screen, where a download would leave no way back."""

import re

from playwright.sync_api import expect

from tests.support.groups import found_group
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC

HOME_SCREEN = "navigator.standalone = true"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.name, await file.text()] }"""


def test_a_file_goes_to_the_share_sheet_or_else_a_new_window(in_browser, table):
    phone = in_browser(table.play(CLASSIC).open("/").follow("Files"))
    files = phone.page.url
    phone.page.evaluate(HOME_SCREEN)
    with phone.page.expect_popup():
        phone.press("A CSV file for")
    phone.page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    phone.press("A CSV file for")
    name, text = phone.page.wait_for_function("() => window.shared").json_value()
    assert (name[-4:], "Chloé" in text, phone.page.url) == (".csv", True, files)


def shared_name(phone, button):
    phone.page.evaluate(f"() => {{ {HOME_SCREEN}; {SHARE_SHEET} }}")
    phone.press(button)
    return phone.page.wait_for_function("() => window.shared").json_value()[0]


def test_an_export_keeps_a_japanese_name(server, in_browser):
    plain = found_group(Phone.of(server), "かるた部")
    phone = in_browser(plain.open("/").follow("Files"))
    assert "かるた部" in shared_name(phone, "A CSV file for")


def test_the_result_picture_goes_to_the_share_sheet(in_browser, table):
    phone = in_browser(table.play(CLASSIC))
    phone.page.add_init_script(SHARE_SHEET)
    phone.press("Save or share the result")
    expect(phone.page.locator("#save")).to_have_attribute("href", re.compile("^blob:"))
    assert shared_name(phone, "Save the picture").endswith(".png")

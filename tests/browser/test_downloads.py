"""Files in an app on an iPhone's home screen, where a download would leave no way back."""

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

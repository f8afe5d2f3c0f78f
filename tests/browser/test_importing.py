"""Correcting a sheet's reading on a phone."""

from tests.browser.checks import in_both_themes, misfits

SHEET = "Datum;Chloe;Max;Dauer\n2026-05-02;19;8;45\n2026-05-09;7;20;50"


def test_a_doubt_and_a_column_each_take_one_tap_and_the_import_can_be_undone(table, in_browser):
    phone = in_browser(table.open("/").follow("Files"))
    file = {"name": "alt.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    phone.page.locator("#file").set_input_files(file)
    phone.press("See a preview")
    phone.sees("“Dauer” wins every game by far").sees("has no date").loaded()
    assert misfits(phone) + in_both_themes(phone) == []
    phone.page.get_by_label("“Datum” holds").select_option("date")
    phone.sees("Answer the question").press("Leave out that column")
    phone.sees("Add 2 games").press("Chloé", "#new-players")
    phone.sees("New players: Max")
    assert misfits(phone) + in_both_themes(phone) == []
    phone.press("Add 2 games")
    phone.sees("2 games were added").press("Undo the import")
    phone.sees("Its 2 games will be removed").press("Undo the import")
    phone.sees("The import was undone")
    assert len(table.open("/").texts(".games li")) == 1

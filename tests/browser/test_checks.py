"""The checks that the other tests lean on can fail."""

import pytest

from tests.browser.checks import HIDDEN_OR_COVERED, hidden_or_covered, in_both_themes
from tests.browser.phones import AIM
from tests.browser.tour import visit


def test_an_error_page_does_not_pass_for_a_page_of_the_tour(new_phone):
    with pytest.raises(AssertionError):
        visit(new_phone(), "/tables/none")


def test_script_errors_are_seen_even_if_they_are_caught_or_in_another_tab(new_phone):
    phone = new_phone()
    (tab := phone.context.new_page()).goto("/")
    with phone.context.expect_event("weberror"):
        tab.evaluate("try { missing } catch (error) { console.warn(error) } setTimeout(() => gone)")
    errors, phone.errors = phone.errors, []
    assert ["missing is not defined" in errors[0], errors[1:]] == [True, ["gone is not defined"]]


def test_text_that_only_the_dark_theme_hides_is_seen(new_phone):
    visit(phone := new_phone(reduced_motion="reduce"), "/new")
    phone.page.evaluate("document.querySelector('h1').style.color = '#111'")
    assert [fault[:2] for fault in in_both_themes(phone)] == [["dark", "color-contrast"]]


@pytest.mark.parametrize("file", ["all.css", "all.js"])
def test_a_pad_is_neither_measured_nor_aimed_at_before_its_files_arrive(host, file):
    assert hidden_or_covered(host) == []
    host.page.route(lambda url: file in url, lambda _route: None)  # It is never answered.
    host.page.reload(wait_until="commit")
    assert host.page.locator("#save").evaluate(AIM) == "loading"
    assert host.page.evaluate(HIDDEN_OR_COVERED) is None


@pytest.mark.parametrize(("version", "checked"), [(1, True), (0, False)])
def test_a_tap_follows_a_control_only_if_an_update_moved_it(new_phone, version, checked):
    visit(phone := new_phone(), "/new")
    move_as_it_is_touched = """(version) => {
        const main = document.querySelector("main");
        main.dataset.version = 0;
        addEventListener("pointerdown", () => {
            main.dataset.version = version;
            main.style.translate = "0 1000px";
        });
        window.clicked = new Promise((resolve) => addEventListener("click", resolve));
    }"""
    phone.page.evaluate(move_as_it_is_touched, version)
    phone.tap("[value=race]")
    phone.page.evaluate("clicked.then(() => null)")
    assert phone.page.is_checked("[value=race]") == checked

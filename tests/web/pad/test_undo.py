import pytest

from tests.support.scripts import Script, refusal, seat, whole
from tests.support.worked_games import CLASSIC

pytestmark = pytest.mark.postgres


def offered(phone):
    return phone.texts("#undo button, #redo button")


def test_undo_says_what_it_will_do_and_goes_latest_first(host, ben):
    host.save({0: (4, 4)}).save({0: (4, 3)})
    ben.save({1: (3, 2)})
    assert host.tap("Undo my change to round 1").tallies == {0: (4, 4), 1: (3, 2)}
    assert host.tap("Erase round 1 for Ana").tallies == {1: (3, 2)}
    assert offered(host) == ["Redo"]
    assert offered(ben.reload()) == ["Erase round 1"]


def test_redo_puts_entries_back_in_order_until_a_new_one_is_made(host):
    host.play(CLASSIC).tap("Erase round 3").tap("Erase round 2")
    assert host.tap("Redo").totals == [7, 9, 5, 2]
    assert host.texts("#latest") == ["The host redid round 2"]
    assert host.tap("Erase round 2").tap("Redo").tap("Redo").totals == [17, 18, 7, 10]
    assert offered(host) == ["Erase round 3"]
    assert offered(host.tap("Erase round 3").correct(1, {0: (4, 3)})) == [
        "Undo my change to round 1"
    ]


@pytest.mark.parametrize("button", ["Erase", "Redo"])
def test_neither_wipes_what_somebody_else_wrote_since(host, ben, button):
    host.save({0: (4, 4)})
    if button == "Redo":
        host.tap("Erase")
    ben.reload().save({0: (4, 3)})
    assert host.tap(button).status == 409
    assert (host.tallies, offered(host)) == ({0: (4, 3)}, [])


def waiting_undo(phone, seat, was):
    """Return the form that a phone sends to undo a save whose answer it never got."""
    action, fields = phone.open(f"{phone.table}/rounds/1").form_of("Save round")
    blank = {f"seats-{seat}-tricks": "", f"seats-{seat}-trees": "", f"seats-{seat}-was": was}
    return action, fields | blank | {"undoing": "y"}


def test_a_waiting_undo_is_a_clash_if_somebody_corrected_the_seat_meanwhile(host, ben):
    undo = waiting_undo(host.save({0: (4, 4)}), 0, "4,4")
    ben.reload().save({0: (4, 3)})
    assert "Somebody else saved different numbers" in host.send(*undo).notice
    assert ben.reload().tallies == {0: (4, 3)}
    assert host.tap("Use mine").tallies == {}


def test_a_waiting_undo_still_works_after_a_rematch(host, ben):
    table = host.play(CLASSIC).correct(1, {0: (4, 3)}).table
    action, fields = waiting_undo(host, 0, "4,3")
    ben.reload().tap("Rematch")
    host.send(action, fields | {"seats-0-tricks": "4", "seats-0-trees": "4"})
    assert host.open(table).totals == [17, 18, 7, 10]


def test_a_correction_of_several_seats_is_told_in_one_breath(host):
    host.play(CLASSIC[:2]).correct(2, {0: (3, 1), 1: (2, 3), 2: (1, 0)})
    assert host.texts("#latest") == ["The host corrected round 2 for Ana, Ben, and Chloé"]


def test_a_script_can_undo_and_redo_and_repeat_either_request(app):
    script = Script(app)
    assert refusal(script.post("undo", request="early")) == (422, "nothing_to_undo")
    script.put(1, whole(CLASSIC[0]))
    script.put(1, [seat(0, 4, 3, was=(4, 4))])
    for way, request, total in (("undo", "a", 6), ("undo", "b", 0), ("redo", "c", 6)):
        for _ in range(2):
            assert script.post(way, request=request).json["totals"][0] == total
    assert script.post("redo", request="d").json["totals"][0] == 3
    assert refusal(script.post("redo", request="e")) == (422, "nothing_to_redo")
    assert script.state["version"] == 6

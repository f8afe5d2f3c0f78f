"""Each phone gets a pad with its own parts, and with nothing of another phone's."""

from tests.support.databases import let_time_pass
from tests.support.phones import Phone
from tests.support.sheets import counts, plays
from tests.support.worked_games import CLASSIC


def test_each_phone_gets_its_own_token_seat_and_undo(app, host, ben):
    dev = Phone(app).join(host, "Dev")
    ben.save({1: (3, 2)})
    assert (ben.own, dev.reload().own) == ("Ben", "Dev")
    assert ("Erase" in ben.text, "Erase" in dev.text) == (True, False)
    for field in ("csrf_token", "nonce"):
        assert ben.form_of("Save")[1][field] not in dev.response.text
    assert dev.save({3: (0, 0)}).status == 200


def test_a_renewal_that_makes_no_entry_still_changes_the_pad(app, host):
    table = host.table
    let_time_pass(app, days=2)
    host.open("/").follow("Group").tap("Renew")
    assert host.open(table).follow("Choose my seat").status == 200


def test_a_name_cannot_pose_as_a_personal_part(app):
    names = ["<!--csrf-->", "<!--undo-->"]
    assert Phone(app).start(names).save({0: (1, 1)}).texts("th.who") == names


def test_rendering_a_pad_makes_no_query(host, pads_rendered):
    """The `app` fixture holds every other pad in the suite to the same."""
    table, watch = host.play(CLASSIC).table, host.link("watch")
    counts(plays("a"), group=host.group_id)
    host.tap("Rematch")
    pads_rendered.clear()
    assert "Go to the rematch" in host.open(table).text
    assert "Go to the rematch" in host.open(watch).text
    assert "Only the result" in host.open("/").follow("result only").text
    assert pads_rendered == [[], [], []]

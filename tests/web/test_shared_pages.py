"""The pad is rendered once for a table's phones, and nothing personal may travel with it."""

from tests.databases import let_time_pass
from tests.web.phones import Phone


def test_each_phone_gets_its_own_token_seat_and_undo(app, host, ben):
    dev = Phone(app).join(host, "Dev")
    ben.save({1: (3, 2)})
    assert (ben.own, dev.reload().own) == ("Ben", "Dev")
    assert ("Undo" in ben.text, "Undo" in dev.text) == (True, False)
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

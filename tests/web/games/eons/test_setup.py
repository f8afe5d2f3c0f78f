from tests.support.phones import Phone
from tests.web.games.eons.forms import begin, state


def test_the_api_starts_a_table_with_its_stockpile(app):
    client, body = app.test_client(), {"game": "eons", "players": ["Ana", "Ben", "Chloé"]}
    for options, clock in (({"entropy": 20}, 20), (None, None)):
        made = client.post("/api/tables", json=body | {"options": options}).json
        headers = {"Authorization": f"Bearer {made['token']}"}
        now = client.get(f"/api/tables/{made['id']}", headers=headers).json
        left = {"hydrogen": 5, "carbon": 8, "oxygen": 7, "iron": 7, "uranium": 9}
        assert (now["stockpile"], now["entropy"], now["totals"]) == (left, clock, [0, 0, 0])


def test_a_bad_clock_is_refused_and_the_names_stay(app):
    phone = Phone(app).start(["Ana", "Ben"], "eons", entropy="soon")
    assert (phone.status, "from 1 to 999" in phone.notice) == (422, True)
    assert phone.page.css_first("[name=names-1]").attrs["value"] == "Ben"


def test_the_clock_can_be_typed_later_and_the_lot_falls_once(app):
    phone = Phone(app).start(["Ana", "Ben"], "eons")
    [drawn] = phone.texts("#begin label:has([checked])")
    assert "from 1 to 999" in phone.tap("Begin the first turn").notice
    phone.tap("Begin the first turn", clock="１５")  # noqa: RUF001
    assert (f"{drawn}’s turn" in phone.text, state(phone)["entropy"]) == (True, 15)
    assert phone.tap("Take back").texts("#begin label:has([checked])") == [drawn]


def test_a_rematch_keeps_the_options_and_draws_again(app):
    phone = begin(Phone(app), entropy="9", counting="afresh").abandon().tap("Rematch")
    assert state(phone)["options"] == {"entropy": 9, "afresh": True}
    assert (state(phone)["phase"], phone.texts("h1")) == ("setup", ["Eons, VP recounted"])


def test_another_games_table_is_refused(app, host):
    action, fields = host.form_of("passes")
    action = action.replace(host.table, host.start().table)
    assert "not available in the game" in host.send(action, fields).notice

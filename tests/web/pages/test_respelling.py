"""A name that is typed over is a new spelling or another person, and we never guess which."""

import pytest

from companion.store.names import look_alike
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC

EVE = ["Ana", "Ben", "Chloé", "Eve"]


@pytest.fixture
def host(app):
    return Phone(app).start(EVE)


@pytest.fixture
def eve(app, host):
    phone = Phone(app).join(host, "Eve")
    host.reload().play(CLASSIC)
    return phone


def next_game(phone, name, **answer):
    fields = {"names-3": name} | {f"respells-{row[-1]}": was for row, was in answer.items()}
    return phone.reload().follow("Change players").tap("Start the game", **fields)


def ranked(phone):
    return sorted(phone.open("/").follow("Leaderboard").texts("#leaders tbody bdi"))


def test_a_new_spelling_keeps_the_phone_in_its_seat_and_the_history_whole(host, eve):
    asked = next_game(host, "Eva")
    assert (asked.status, asked.texts(".respelling:not([hidden]) label")) == (
        422,
        ["A new spelling of Eve", "Another person"],
    )
    assert asked.notice.startswith("Is Eva a new spelling of Eve, or another person?")
    table = asked.tap("Start the game", **{"respells-3": "Eve"}).table
    assert eve.open(table).own == "Eva"
    assert ranked(host.play(CLASSIC)) == ["Ana", "Ben", "Chloé", "Eva"]


@pytest.mark.usefixtures("eve")
@pytest.mark.parametrize(("name", "answer"), [("Eva", {"row3": ""}), ("Finn", {})])
def test_another_person_has_a_history_of_their_own(host, name, answer):
    assert ranked(next_game(host, name, **answer).play(CLASSIC))[-2:] == sorted(["Eve", name])


def test_only_the_host_respells_and_a_refusal_changes_nothing(host, eve):
    assert next_game(eve, "Eva", row3="Eve").notice.startswith("Only the group’s host can change")
    assert next_game(host, "Ana", row3="Eve").status == 422
    assert ranked(host) == EVE


def test_a_table_in_play_asks_too_once_the_player_has_other_games(host, eve):
    table = host.tap("Rematch").table
    asked = host.follow("Change the table").tap("Save the changes", **{"names-3": "Eva"})
    assert "a new spelling of Eve" in asked.notice
    asked.tap("Save the changes", **{"respells-3": "Eve"})
    assert (eve.open(table).own, ranked(host)[-1]) == ("Eva", "Eva")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Eve", "Eva", True),
        ("Chloe", "Chloé", True),
        ("Tom", "thomas", True),
        ("Max", "Maximilian", True),
        ("Eve", "Finn", False),
        ("Ben", "Dev", False),
    ],
)
def test_names_that_look_alike(one, other, alike):
    assert look_alike(one, other) == look_alike(other, one) == alike

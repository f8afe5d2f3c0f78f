import pytest

from companion.games.eden.moves import Do, Move
from companion.games.eden.race import Race
from companion.web.games.eden import views, words
from tests.support.phones import Phone
from tests.web.games.eden.tables import QUICK_GAME, SHORT_FORM, die_form, roll, send_moves


@pytest.fixture
def load_die(monkeypatch):
    def load(*rolls):
        waiting = list(rolls)
        monkeypatch.setattr(views.secrets, "choice", lambda _: waiting.pop(0))

    return load


def turn(phone):
    return phone.texts("#news li, #whose-turn")


def test_the_opening_roll_with_a_tie(host):
    assert turn(roll(host, 4, 4)) == [
        "Ana and Ben tied on 4, and roll again.",
        "Ana rolls to see who starts",
    ]
    assert turn(roll(host, 1, 3)) == ["Ben rolled highest, and starts.", "Ben to roll"]


def test_the_pad_marks_who_may_move_and_says_why_the_others_may_not(host):
    roll(host, 2, 1, 6, 3)
    assert turn(host) == [
        "Ben’s token stays in prison. A token needs a 6 to leave prison.",
        "Ana to roll",
    ]
    roll(host, 6)
    assert host.texts(".moves button") == ["A Prison → 6 makes a barrier", "B 6 → 12"]
    assert host.texts(".board .mark") == ["A", "B"]
    roll(host.tap("Prison → 6"), 1, 6)
    assert turn(host) == [
        "Ana’s token stays in prison. Ana’s barrier is in the way.",
        "Ben to roll",
    ]
    assert "2 in prison · on 6 and 12" in host.text


def test_a_capture_is_told(app):
    host = roll(
        Phone(app).start(["Ana", "<b>Al", "Cy"], "eden"), 3, 2, 1, 6, 6, 1, 5, 1, 1, 5, 1, 1
    )
    assert turn(roll(host, 4)) == ["<b>Al’s token goes back to prison.", "<b>Al to roll"]


def test_two_phones_entering_the_same_roll_make_one_move(host, ben):
    version = roll(host.reload(), 3).version
    assert roll(ben, 3).version == version
    assert turn(ben) == ["Ben rolls to see who starts"]


def test_a_stale_tap_is_refused_in_words(host, ben):
    stale = die_form(ben, 5)
    roll(host, 3)
    assert "They entered “Ana rolled 3”, and you entered “Ana rolled 5”" in ben.send(*stale).notice

    ahead = die_form(ben, 5)
    version = host.tap("Take back").version
    assert "That turn was already over" in ben.send(*ahead).notice
    assert ben.version == version


def test_faces_from_one_page_are_successive_turns(host):
    forms = [die_form(host, face) for face in (2, 1, 6, 3)]
    for position, (action, fields) in enumerate(forms, 1):
        assert host.send(action, fields | {"position": position}).status == 200
    assert "Ben rolled 3 and cannot move" in host.text
    assert "That turn was already over" in host.send(action, fields | {"position": 6}).notice


@pytest.mark.parametrize("by_app", [False, True])
def test_a_roll_is_never_taken_for_a_choice(host, load_die, by_app):
    load_die(6, 6)
    roll(host, 2, 1, 6, 3)
    action, fields = host.form_of("Let the app roll") if by_app else die_form(host, 6)
    version, after = roll(host, 6).version, fields | {"position": 6}
    assert "Ana must first choose which token to move with the 6" in host.send(action, after).notice
    assert "That turn was already over" in host.tap("6 → 12").send(action, after).notice
    assert host.version == version + 1


def test_the_app_rolls_for_the_turn_after_a_face_that_was_waiting(host, load_die):
    load_die(5)
    action, fields = roll(host, 2, 1, 6, 3, 6).tap("6 → 12").form_of("Let the app roll")
    assert "Ana rolled 5" in roll(host, 1).send(action, fields | {"position": 8}).text
    assert "Keep the app’s roll of 5" in host.tap("Take back").text


def test_taps_from_a_page_of_the_first_release_are_still_taken(host, load_die):
    load_die(5)
    (action, fields), (roll_action, roll_fields) = die_form(host, 3), host.form_of("Let the app")
    del fields["face"]
    host.send(action, fields | {"move": '{"do": "open", "roll": 3, "seat": 0}'})
    host.send(roll_action, roll_fields | {"position": 2, "number": 2})
    assert turn(host) == ["Ben rolled highest, and starts.", "Ben to roll"]


def test_a_move_onto_the_private_path_is_called_safe():
    race = Race((0, 2), ((44, 47), (0, 0)), 0)
    effects = [words.effect(race, Move(Do.MOVE, 0, 2, step), "AB") for step in (44, 47)]
    assert effects == ["", "safe"]


def test_anybody_takes_back_the_latest_move_and_no_other(host, ben):
    late = roll(host, 3).form_of("Take back")
    roll(ben.reload(), 1, 6)
    assert "That turn was already over" in host.send(*late).notice
    assert "Taken back: Ana rolled 6: Prison → 6" in host.tap("Take back").text
    assert turn(host)[-1] == "Ana to roll"


def test_the_apps_die_is_not_rolled_again_after_taking_back(host, load_die):
    load_die(4, 6, 1, 1)
    roll(host, 2, 1, 6, 1).tap("Let the app roll").tap("Let the app roll")
    host.tap("Take back").tap("Take back")
    assert "Ana rolled 4: 6 → 10" in host.tap("Keep the app’s roll of 4").text
    assert "Ben rolled 6" in host.tap("Keep the app’s roll of 6").text
    assert host.follow("Who changed what").text.count("The app’s roll") == 2


def test_two_phones_asking_the_app_get_one_roll(host, ben, load_die):
    load_die(4, 5, 6)
    version = host.reload().tap("Let the app roll").version
    assert (ben.tap("Let the app roll").status, ben.version) == (200, version)
    roll(host, 1)
    assert "That turn was already over" in ben.tap("Let the app roll").notice


@pytest.mark.parametrize(
    "fields",
    [{"move": "{"}, {"move": "null"}, {"move": '{"do": "open"}'}, {"position": "0"}]
    + [{"face": face} for face in ("", "0", "7", "²")],
    ids=str,
)
def test_a_spoiled_move_changes_nothing(host, fields):
    action, sound = die_form(roll(host, 3), 1)
    assert host.send(action, sound | {"position": "1"} | fields).status in (400, 422)
    assert host.version == 1


def test_only_this_tables_players_write_and_only_in_this_game(app, host):
    watcher = Phone(app).open(host.link("watch"))
    assert (watcher.page.css("form"), len(watcher.page.css("#display .board"))) == ([], 1)
    stranger = Phone(app).start()
    eternity, (_, fields) = stranger.table, stranger.follow("Abandon").form_of("Abandon")
    fields |= {"position": 1, "number": 1, "move": "{}", "was": "{}"}
    for route in ("moves", "roll", "take-back", "result"):
        assert stranger.send(f"{host.table}/eden/{route}", fields).status == 404
        assert (
            "not available in the game" in stranger.send(f"{eternity}/eden/{route}", fields).notice
        )


def test_the_winner_takes_the_pot_until_the_move_is_taken_back(app):
    host = Phone(app).start(["Ana", "Ben"], "eden", stake="6", **SHORT_FORM)
    send_moves(host, QUICK_GAME)
    winner = QUICK_GAME[-1]["seat"]
    assert (
        f"{['Ana', 'Ben'][winner]} wins The winner got every token to Eden first, "
        "and takes the pot of 12" in host.text
    )
    assert host.totals[winner] == 3
    assert "already won this game" in host.open(f"{host.table}/eden/result").notice
    assert host.tap("Take back").totals[winner] == 2
    assert not host.page.css_first("#finish")

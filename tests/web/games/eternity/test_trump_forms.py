import pytest

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def add(phone, *suits):
    for suit in suits:
        phone.tap(suit, ".suits")
    return phone


def won(phone, *names):
    for name in names:
        phone.tap(name, ".winners")
    return phone


def trump(phone):
    return phone.texts(".reigning:not([hidden]) b")


def cards(phone):
    return sum(map(int, phone.texts("[data-count]")))


@pytest.fixture
def duel(app):
    """Two players, trick by trick, with Ana to lead."""
    return add(Phone(app).start(["Ana", "Ben"]), "Sea", "Sky").tap("Ana", "#lead-1")


def test_the_board_takes_one_tap_a_card(host, ben):
    assert trump(add(host, "Earth")) == []
    assert trump(add(host, "Sky")) == ["Sky"]
    assert trump(add(host, "Earth")) == trump(ben.reload()) == ["Earth"]
    assert trump(ben.tap("Take back")) == ["Sky"]


def test_the_tile_order_breaks_ties(app):
    assert trump(add(Phone(app).start(tiles="earth sky sea"), "Sea", "Earth")) == ["Earth"]


def test_two_people_who_record_the_same_card_make_one_move(host, ben):
    add(host, "Sea")
    add(ben, "Sea")
    assert (ben.status, cards(ben)) == (200, 1)
    assert ben.notice.startswith("Two of you tapped Sea, but only one card was added.")
    assert (trump(add(ben, "Sea")), ben.notice) == (["Sea"], "")


def test_ones_own_card_sent_twice_is_not_blamed_on_somebody_else(host):
    card = host.form_of("Sea", ".suits")
    assert (cards(host.send(*card).send(*card)), host.notice) == (1, "")


def test_two_people_who_record_different_cards_are_told(host, ben):
    add(host, "Sea")
    assert add(ben, "Sky").status == 409
    assert "One Sea card was added to the trump board" in ben.notice


def test_two_people_who_take_back_at_once_take_back_one_move(host, ben):
    add(host, "Sea", "Sky")
    ben.reload()
    host.tap("Take back")
    assert cards(ben.tap("Take back")) == 1


def test_taking_back_a_move_that_others_built_on_names_the_later_move(host, ben):
    add(host, "Sea")
    add(ben.reload(), "Sky")
    assert "Round 1 has changed, so move 2" in host.tap("Take back").notice


def test_only_those_who_may_pledge_or_win_are_offered(host):
    add(host, "Sea", "Sky").tap("Ben", "#lead-1")
    assert host.texts(".pledging .chip bdi") == ["Ana", "Chloé", "Dev"]
    assert "Ben leads this trick" in host.tap("Sky 2 trees", seat="1").notice
    assert "Tap who pledged" in host.tap("Sky 2 trees").notice
    host.tap("Sky 2 trees", seat="0")
    assert (host.texts(".pledging"), host.texts(".winners [disabled]")) == ([], ["Ana"])
    assert trump(host) == ["Sea"]
    assert trump(won(host, "Dev")) == ["Sky"]
    assert "Dev leads" in host.text
    assert host.texts("td[data-round='1']") == ["0/2", "0/0", "0/0", "1/0"]


def test_the_last_trick_scores_the_round_and_names_the_next_dealer(duel):
    won(duel.tap("Earth 2 trees", seat="1"), *["Ana"] * 5, "Ben", "Ben")
    assert duel.totals == [0, 4]
    assert "Ben deals and leads." in duel.text
    assert duel.follow("Correct round 1").tallies == dict(enumerate([(5, 0), (2, 2)]))
    assert duel.save({0: (5, 1)}).totals == [1, 4]
    assert duel.tap("Undo").totals == [0, 4]
    assert duel.tap("Redo").totals == [1, 4]


def test_the_last_trick_can_be_taken_back(duel):
    assert "Who won trick 7?" in won(duel, *["Ana"] * 7).tap("Take back").text
    assert "Who won trick 7?" in won(duel, "Ben").follow("Correct round 1").tap("Take back").text


def test_taking_back_in_an_earlier_round_never_touches_a_later_one(duel):
    add(won(duel, *["Ana"] * 7), "Sea", "Sky").tap("Ana", "#lead-2")
    won(duel, *["Ben"] * 7).open(f"{duel.table}/rounds/1")
    for _ in range(2):
        assert duel.texts(".take-back") == ["Take back"]
        duel.tap("Take back")
    assert "Who won trick 6?" in duel.text
    assert duel.texts("td[data-round='2'] small") == ["0/0", "7/0"]


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep what was entered", [0, 0]), ("Use the app", [0, 4])]
)
def test_the_table_chooses_between_a_typed_seat_and_the_followed_one(app, choice, totals):
    duel = add(Phone(app).start(["Ana", "Ben"]).save({1: (2, 0)}), "Sea", "Sky")
    duel.tap("Ana", "#lead-1").tap("Earth 2 trees", seat="1")
    asked = "Round 1: Ben’s tricks/trees were entered as 2/0, but the app counted 2/2 in play."
    assert won(duel, *["Ana"] * 5, "Ben", "Ben").notice == asked
    assert (duel.tap(choice).totals, duel.notice) == (totals, "")
    assert duel.tap("Undo my change").notice == asked
    assert duel.correct(1, {1: (2, 1)}).notice == ""


def test_a_waiting_pledge_joins_the_board_when_following_stops(app, duel):
    other = Phone(app).join(duel.tap("Sky 2 trees", seat="1"), "Ben")
    for phone in (duel, other):
        phone.tap("Stop following tricks", "#in-play")
        assert (phone.status, cards(phone), trump(phone)) == (200, 3, ["Sky"])


def test_following_before_the_starting_cards_asks_for_them(host):
    host.tap("Ben", "#lead-1")
    assert host.texts("[data-banner]:not([hidden])") == ["Tap the two starting cards first."]
    assert "Who won trick 1?" in add(host, "Sea", "Sky").text


def test_a_stale_take_back_spares_the_move_that_replaced_its_own(host, ben):
    add(host, "Sea", "Earth")
    ben.reload()
    add(host.tap("Take back"), "Sky")
    assert (ben.tap("Take back").status, cards(ben)) == (409, 2)


def test_a_table_can_drop_back_to_plain_entry(duel):
    won(duel, "Ben").tap("Stop following tricks", "#in-play")
    assert "Ana 0/0 · Ben 1/0" in duel.text
    assert trump(add(duel, "Sky")) == ["Sky"]
    assert duel.save([(4, 4), (3, 1)]).totals == [6, 1]


def test_a_past_game_opens_with_its_pad_boards_and_log(host):
    add(host, "Earth", "Earth").play(CLASSIC).open("/").follow("Ben 18")
    assert host.totals == [17, 18, 7, 10]
    assert "Trump was Earth" in host.texts("#story-1")[0]
    assert len(host.texts(".log > li")) == 5

"""What the finish says about a game."""

import re

import pytest

from companion.stats import counting
from companion.store.groups import summaries
from companion.store.ledger.history import results
from tests.support.phones import Phone
from tests.support.sheets import imported, played, result, sheet
from tests.support.worked_games import CLASSIC

ALL_IN_HARMONY = [[(4, 4), (3, 0)]] * 3  # Ana scores 6, 8 and 11.
QUIET = [[(4, 1), (3, 0)]] * 3
EARLIER = [(20, 5), (5, 9), (9, 5), (5, 9), (9, 5), (5, 9)]


def history(club, *scores, year=2020):
    """Import the totals of games between Kim and Lou, one a day, and return each one's pad."""
    games = [
        result(f"{year}-{day}", f"{year}-01-{day:02}", Kim=kim, Lou=lou)
        for day, (kim, lou) in enumerate(scores, 1)
    ]
    imported(sheet(*games))
    club.open(f"/groups/{club.group_id}/history?since={year}-01-01&until={year}-12-31")
    return [link.attrs["href"] for link in club.page.css("a.game")][::-1]


def classic_history():
    """Import five classic games, which Kim and Lou win by turns."""
    orders = [["Kim", "Lou"], ["Lou", "Kim"]] * 3
    imported(sheet(*(played(n, f"2020-01-0{n}", QUIET, orders[n]) for n in range(1, 6))))


def said(phone, pad=None):
    return (phone.open(pad) if pad else phone).texts("#finish .highlight")


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (
            [(21, 10)],
            ["A new group record: a total of 21 for Kim.", "A personal best of 10 for Lou."],
        ),
        ([(21, 21)], ["A new group record: a total of 21 for Kim and Lou."]),
        ([(18, 2)], ["A new group record: Kim won by 16."]),
        ([(5, 9)], ["A new group record: 2 wins in a row for Lou."]),
        ([(20, 5)], []),
        ([(9, 5), (9, 5), (9, 5), (5, 9), (5, 9), (5, 9)], ["That makes 3 wins in a row for Lou."]),
    ],
)
def test_the_latest_game_is_judged_against_those_before(club, scores, expected):
    assert said(club, history(club, *EARLIER, *scores)[-1]) == expected
    assert bool(re.search(r"(?i)\brecord", club.text)) == ("record" in str(expected))


def test_the_first_games_claim_no_record_but_a_first_win_is_noticed(club):
    pads = history(club, (9, 5), (12, 5), (5, 15), (20, 5), (5, 25))
    assert [said(club, pad) for pad in pads] == [[], [], ["A first win for Lou."], [], []]


@pytest.mark.postgres
def test_a_record_is_as_of_its_game_and_follows_changes_to_earlier_ones(club):
    *earlier, record, _later = history(club, *EARLIER, (20.5, 9), (5, 30))
    assert said(club, record) == ["A new group record: a total of 20.5 for Kim."]
    [older] = history(club, (22, 21), year=2019)
    assert said(club, record) == []
    club.open(f"{older}/manage").tap("does not count")
    assert "record" in said(club, record)[0]
    assert said(club.open(f"{record}/manage").tap("does not count")) == []
    assert said(club, earlier[-1]) == []


def test_a_live_game_says_two_things_on_every_screen_and_follows_a_correction(app, club):
    classic_history()
    club.start(["Kim", "Lou"]).play(ALL_IN_HARMONY)
    lines = ["A new group record: a total of 25 for Kim.", "Harmony in every round for Kim."]
    watcher = Phone(app).open(club.link("watch"))
    assert said(club) == said(watcher) == watcher.texts("#display .highlight") == lines
    assert "Chlo" not in watcher.response.text
    assert lines[0] in " ".join(watcher.open(f"{watcher.path}/picture.svg").texts("svg > text"))
    assert said(club.correct(3, {0: (4, 5)})) == [
        "A new group record: Kim won by 14.",
        "A personal best of 14 for Kim.",
    ]


def test_a_guest_sets_no_record(club):
    classic_history()
    club.start(["Kim", "Lou"]).follow("Change the table").tap("Save", **{"guest-0": "y"})
    assert said(club.play(ALL_IN_HARMONY)) == ["Harmony in every round for Kim."]


def test_no_record_is_claimed_beside_a_guest_who_did_better(club):
    classic_history()
    club.start(["Kim", "Gus"]).follow("Change the table").tap("Save", **{"guest-1": "y"})
    club.play([[(4, 3), (3, 3)]] * 3)
    assert said(club) == ["Harmony in every round for Gus.", "A personal best of 9 for Kim."]


def test_a_result_of_unknown_mode_and_a_classic_game_do_not_beat_each_other_when_lower(club):
    history(club, (28, 1), year=2019)
    classic_history()
    assert said(club.start(["Kim", "Lou"]).play(ALL_IN_HARMONY)) == [
        "A new group record: 11 in one round for Kim. (Classic)",
        "Harmony in every round for Kim.",
    ]
    club.start(["Zed", "Max"]).play([[(7, 7), (0, 0)]] * 3)
    assert "record" not in " ".join(said(club, history(club, *EARLIER, (29, 9), year=2099)[-1]))


def test_a_record_needs_five_games_in_its_mode_however_many_sat_at_them(club):
    history(club, *[(0, 1)] * 5, year=2019)
    for _ in range(2):
        club.start().play(CLASSIC)
    assert "record" not in " ".join(said(club.start(["Kim", "Lou"]).play(ALL_IN_HARMONY)))


def test_a_loss_in_a_game_that_ended_early_ends_a_run(club):
    for _ in range(2):
        club.start(["Kim", "Lou"]).play(QUIET)
    club.start(["Lou", "Kim"]).play(QUIET[:1]).end_now()
    assert said(club.start(["Kim", "Lou"]).play(QUIET)) == []


def test_a_moved_game_is_judged_in_its_new_group(club, monkeypatch):
    pad = history(club, *EARLIER, (21, 5))[-1]
    monkeypatch.setattr(summaries, "revision", lambda _group_id: 0)  # Two groups' can coincide.
    assert "record" in said(club, pad)[0]
    club.open(f"{pad}/move").tap("Move the game", into="new")
    assert (said(club, pad), club.status) == ([], 200)


def test_a_first_game_says_only_what_happened_in_it(app):
    assert said(Phone(app).start().play(CLASSIC)) == [
        "With one tree more in round 2, Ana would have won."
    ]
    late = [[(4, 4), (3, 0)], [(4, 1), (3, 0)], [(4, 0), (3, 3)]]
    assert said(Phone(app).start(["Kim", "Lou"]).play(late))[0] == (
        "A comeback: Lou was 7 points behind before the last round."
    )
    quiet = Phone(app).start(["Kim", "Lou"]).play(QUIET)
    assert (said(quiet), quiet.texts("#finish p")) == ([], ["The winning total is 3 points."])


def test_a_finish_reads_only_the_games_since_the_last_summary(club, monkeypatch):
    for module in (counting, summaries):
        monkeypatch.setattr(module, "STRIDE", 5)
    pad = history(club, *EARLIER * 4)[-1]
    read, placings_at = [], results.placings_at
    monkeypatch.setattr(results, "placings_at", lambda ids: read.extend(ids) or placings_at(ids))
    said(club, pad)
    assert 0 < len(read) <= 5 + 1

"""What the phone adds up and compares is what the rules give."""

from random import Random

import pytest

from companion.games.eternity.board import Board
from companion.games.eternity.cards import Suit
from companion.games.eternity.deal import deal_for
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from companion.messages.refusals import explain
from companion.referee import deal, play_round
from tests.games.eternity.pads import pad_of
from tests.support.phones import Phone
from tests.support.worked_games import DEAD_HEAT, NAMES

# Each case waits on the phone as if it had been tapped with the Wi-Fi off, and is drawn.
DRAWN = """(cases) => cases.map(({ rounds, cards }) => {
    const pad = document.querySelector("main").dataset.pad;
    const keep = (made, path, body, next) => {
        const entry = { id: made, made, pad, action: `${pad}/rounds/${path}`, body, next };
        localStorage[`entry ${made}`] = JSON.stringify(entry);
    };
    const texts = (parts) => [...document.querySelectorAll(parts)].map((it) => it.textContent);
    localStorage.clear();
    cards.forEach((suit, at) =>
        keep(at, "1/moves", `do=board&suit=${suit}&position=${at + 1}`, at + 2));
    dispatchEvent(new Event("pageshow"));
    const trump = document.querySelector("[data-banner]:not([hidden])").dataset.banner;
    rounds.forEach((tallies, index) => {
        const rows = tallies.map(([tricks, trees], seat) =>
            `seats-${seat}-was=&seats-${seat}-tricks=${tricks}&seats-${seat}-trees=${trees}`);
        keep(100 + index, index + 1, rows.join("&"));
    });
    dispatchEvent(new Event("pageshow"));
    const open = Number(document.querySelector("td.open")?.dataset.round ?? 0);
    return [texts("td.total").map(Number), texts(".who .won + bdi"), open, trump];
})"""
FIVE = [*NAMES, "Eve"]


def random_case(random, players, target):
    seeds = [random.getrandbits(32) for _ in range(random.randint(1, 6 if target else 3))]
    return {
        "rounds": [play_round(deal(players, seed), seed).tallies for seed in seeds],
        "cards": random.choices(list(Suit), k=random.randint(2, 8)),
    }


def by_the_rules(case, tiles, target):
    pad = pad_of(case["rounds"], target=target)
    winners = [FIVE[seat] for seat in pad.standings.winners]
    open_round = pad.open_round.number if pad.open_round else 0
    return [list(pad.totals), winners, open_round, Board(tiles).add(*case["cards"]).trump]


@pytest.mark.parametrize("target", [None, 9])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_totals_winners_the_open_round_and_trump(server, in_browser, players, target):
    random = Random(players)
    tiles = tuple(random.sample(list(Suit), 3))
    mode = {"mode": "race", "target": str(target)} if target else {}
    phone = in_browser(Phone.of(server).start(FIVE[:players], tiles=" ".join(tiles), **mode))
    cases = [random_case(random, players, target) for _ in range(30)]
    if players == 2:
        ahead_in_the_last = [[(4, 3), (3, 2)], [(4, 2), (3, 2)], [(4, 1), (3, 2)]]
        cases += [cases[0] | {"rounds": rounds} for rounds in (DEAD_HEAT, ahead_in_the_last)]
    drawn = phone.offline().page.evaluate(DRAWN, cases)
    assert drawn == [by_the_rules(case, tiles, target) for case in cases]


OBJECTIONS = """(cases) => cases.map((tallies) => {
    const pad = document.querySelector("main").dataset.pad;
    const rows = tallies.map(([tricks, trees], seat) =>
        `seats-${seat}-was=&seats-${seat}-tricks=${tricks}&seats-${seat}-trees=${trees}`);
    const entry = { id: 1, made: 1, pad, action: `${pad}/rounds/1`, body: rows.join("&") };
    localStorage["entry 1"] = JSON.stringify(entry);
    dispatchEvent(new Event("pageshow"));
    return document.querySelector("#objection").textContent;
})"""


def random_tallies(random, dealt):
    seats, most = range(dealt.players), random.randint(1, dealt.most_trees_each)
    winners = random.choices(seats, k=dealt.tricks + random.choice([0] * 8 + [1, -1]))
    won = (min(winners.count(seat), dealt.tricks) for seat in seats)
    return tuple(Tally(tricks, random.randint(most // 2, most)) for tricks in won)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_phone_finds_every_fault_but_one_of_order(app, server, in_browser, players):
    random, dealt = Random(players), deal_for(players)
    cases = [random_tallies(random, dealt) for _ in range(120)]
    if players == 5:
        cases.append(tuple(map(Tally, (2, 2, 2, 1, 1), (6, 6, 6, 6, 8))))  # 32 trees, 16 pledges.
    faults = [find_fault(dealt, case) for case in cases]
    with app.test_request_context():
        said = [
            f"Round 1: {explain(f, FIVE)}" if f and f.code != "no_order" else "" for f in faults
        ]
    phone = in_browser(Phone.of(server).start(FIVE[:players]))
    assert phone.offline().page.evaluate(OBJECTIONS, cases) == said
    assert {"", "too_many_pledges", "tricks_extra"} <= {f.code if f else "" for f in faults}


def test_a_waiting_round_is_undone_in_the_words_that_the_server_uses(host):
    entries = [{0: (4, 4)}, {1: (3, 2), 2: (2, 2)}, {0: (4, 3)}]
    labels = []
    for tallies in entries:
        host.sees("Live", "#connection").offline()
        for seat, tally in tallies.items():
            host.pick(seat, *tally)
        host.press("Save round")
        labels.append(host.page.locator("#undo-waiting:not([hidden])").text_content())
        host.online().has_sent_all().sees(labels[-1], "#undo")
        assert host.page.locator("#undo button").text_content() == labels[-1]
    assert labels == [
        "Erase round 1",
        "Erase round 1 for Ben and Chloé",
        "Undo my change to round 1",
    ]

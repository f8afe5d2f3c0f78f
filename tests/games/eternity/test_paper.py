"""Points from old score sheets, and cells that come from outside."""

import pytest

from companion.games.eternity.game import ETERNITY
from companion.games.game import Line
from companion.games.refusal import Refusal
from tests.games.eternity.pads import board, lead, move_cells, pad_of
from tests.support.worked_games import CLASSIC, FIRST_TO_20

TALLY = {"tricks": 1, "trees": 1}


def from_lines(lines, players, **options):
    cells = ETERNITY.paper.cells(ETERNITY.start(players, options), lines, False)
    return ETERNITY.replay(players, options, cells)


def on_paper(rounds, **options):
    lines = [
        Line(number, seat, (None, None), points)
        for number, scores in enumerate(rounds, 1)
        for seat, points in enumerate(scores)
    ]
    return from_lines(lines, len(rounds[0]), **options)


def test_paper_points_keep_the_tie_break_and_have_no_verdicts():
    pad = on_paper([[5, 1], [4, 1], [0, 7]])
    assert (pad.totals, pad.standings.winners, pad.tie_break) == ((9, 9), (1,), "last_round")
    assert {round.verdicts for round in pad.scored_rounds} == {(None, None)}


def test_a_race_on_paper_keeps_only_the_best():
    assert on_paper([[7, 6], [5, 5]], target=12).totals == (12, 5)


def test_tallies_replace_paper_points_once_every_seat_has_one():
    paper = {"round/1/points": [1, 1, 1, 1]}
    begun = pad_of([[*CLASSIC[0][:3], None]], paper)
    assert (begun.totals, begun.scored_rounds[0].verdicts) == ((1, 1, 1, 1), (None,) * 4)
    assert (begun.open_round.number, begun.why_not_write(2)) == (2, None)
    assert pad_of(CLASSIC[:1], paper).totals == (6, 2, 0, 2)


def test_points_must_agree_with_tallies_as_scored_or_as_kept():
    first, ben, *rest = ETERNITY.paper.lines(pad_of(FIRST_TO_20, target=20))

    def totals(points):
        return from_lines([first, ben._replace(points=points), *rest], 3, target=20).totals

    assert totals(0) == totals(6) == totals(None) == (20, 13, 6)
    with pytest.raises(Refusal, match="points_differ") as caught:
        totals(5)
    assert caught.value.details == {"round": 1, "seat": 1, "points": 5, "score": 6}


NUMBERS = ["0", "4", "999999999", "01", "-1", "+1", " 1", "1.0", "\u0661", ""]
ODD_CELLS = [
    *((f"round/{number}/seat/0", TALLY) for number in NUMBERS),
    *((f"round/1/seat/{number}", TALLY) for number in NUMBERS[1:]),
    *((cell, TALLY) for cell in ["", "round", "round/1", "turn/1/seat/0", "round/1/seat/0/1"]),
    *(("round/1/seat/0", value) for value in [None, [1, 1], {}, TALLY | {"more": 1}]),
    *(("round/1/seat/0", TALLY | {"trees": value}) for value in [True, 1.0, "1", None, -1]),
    *(("round/1/last_trick", value) for value in [True, 1.0, "1", [], 2]),
    *(("round/1/anyway", value) for value in [None, [], [TALLY], [TALLY, 1], {"a": 1, "b": 2}]),
    *(("round/1/points", value) for value in ["12", [1], [1] * 3, [1, True], [1, -1], [1, 18]]),
    *(
        ("round/1/move/4", move)
        for move in [
            *(None, [], {}, {"do": []}, {"do": "dance"}, {"do": "stop", "why": 1}),
            *({"do": "win", "seat": seat} for seat in [True, 1.0, None, 2]),
            *({"do": "pledge", "seat": 0, "suit": suit, "trees": 1} for suit in ["moon", []]),
            *({"do": "pledge", "seat": 0, "suit": "sea", "trees": n} for n in [True, -1, 3]),
        ]
    ),
]


@pytest.mark.parametrize(("cell", "value"), ODD_CELLS, ids=str)
def test_a_cell_of_the_wrong_shape_is_refused(cell, value):
    pad = ETERNITY.replay(2, {}, move_cells([board("sea"), board("sky"), lead(0)]))
    with pytest.raises(Refusal):
        ETERNITY.apply(pad, cell, value)

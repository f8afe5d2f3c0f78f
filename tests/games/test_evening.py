from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from companion.games.evening import draw
from companion.games.evening.standings import Place, share_beaten, standings
from companion.games.refusal import Refusal


@pytest.mark.parametrize("largest", [4, 5])
def test_tables_seat_everybody_evenly_and_never_two(largest):
    for players in draw.PLAYERS:
        sizes = draw.table_sizes(players, largest)
        assert sum(sizes) == players
        assert 3 <= min(sizes) <= max(sizes) <= min(largest, min(sizes) + 1)
        assert sum(size != 4 for size in sizes) <= 3
        assert players % 4 or set(sizes) == {4}


def test_as_many_tables_of_four_as_can_be():
    sizes = {count: draw.table_sizes(count, 5) for count in (5, 6, 9, 10, 13, 14)}
    assert sizes == {5: [5], 6: [3, 3], 9: [5, 4], 10: [4, 3, 3], 13: [5, 4, 4], 14: [4, 4, 3, 3]}


@pytest.mark.parametrize(("players", "largest"), [(0, 5), (2, 5), (5, 4)])
def test_too_few_for_any_table_are_refused(players, largest):
    with pytest.raises(Refusal, match="no_tables_fit"):
        draw.table_sizes(players, largest)


def repeated_meetings(players, seed):
    names, earlier = list(map(str, range(players))), []
    for sitting in range(3):
        seating = draw.mix(
            names, earlier, draw.table_sizes(players, 5), Random(f"{seed} {sitting}")
        )
        assert sorted(name for table in seating for name in table) == sorted(names)
        earlier += seating
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    return met.total() - len(met)


@pytest.mark.parametrize(
    ("players", "most", "seeds"), [(12, 9, 8), (16, 0, 40), (20, 0, 40), (100, 0, 3)]
)
def test_mix_keeps_repeated_pairs_low_over_three_sittings(players, most, seeds):
    assert max(repeated_meetings(players, seed) for seed in range(seeds)) <= most


def test_standings_seats_neighbours_together():
    ranks = dict(zip("abcdefg", (7, 1, 5, 2, 2, 4, 6), strict=True))
    seating = draw.by_standings(ranks, ranks, [4, 3], Random(1))
    assert [sorted(table) for table in seating] == [list("bdef"), list("acg")]


@pytest.mark.parametrize("ranks", [(1, 2, 3), (1, 2, 3, 4, 5), (1, 1, 3, 4), (1, 1, 1)])
def test_a_table_shares_out_half_a_win_for_each_player(ranks):
    assert sum(share_beaten(rank, ranks) for rank in ranks) == Fraction(len(ranks), 2)


def test_points_break_a_tie_and_a_guest_is_an_opponent_but_is_not_ranked():
    one = [Place("a", 1, 9), Place("b", 1, 9), Place("guest", 3, 2, guest=True)]
    other = [Place("c", 1, 20), Place("d", 1, 20), Place("e", 3, 30)]
    assert [(s.rank, s.player, s.games, s.score) for s in standings(["late"], [one, other])] == [
        (1, "c", 1, 0.75),
        (1, "d", 1, 0.75),
        (3, "a", 1, 0.75),
        (3, "b", 1, 0.75),
        (5, "e", 1, 0),
        (6, "late", 0, 0),
    ]

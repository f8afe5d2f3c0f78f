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


def mixed(players, seed, sittings, fixed=None):
    """Return every table of an evening with the mixed draw, in order."""
    names, earlier = list(map(str, range(players))), []
    for sitting in range(sittings):
        random, sizes = Random(f"{seed} {sitting}"), draw.table_sizes(players, 5)
        seating = draw.mix(names, earlier, sizes, random, fixed or {})
        assert sorted(name for table in seating for name in table) == sorted(names)
        earlier += draw.with_first_seats_spread(seating, earlier, random)
    return earlier


def repeated_meetings(players, seed, sittings=3, fixed=None):
    tables = mixed(players, seed, sittings, fixed)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return met.total() - len(met)


@pytest.mark.parametrize(
    ("players", "most", "seeds"), [(12, 9, 8), (16, 0, 40), (20, 0, 40), (100, 0, 3)]
)
def test_mix_keeps_repeated_pairs_low_over_three_sittings(players, most, seeds):
    assert max(repeated_meetings(players, seed) for seed in range(seeds)) <= most


@pytest.mark.parametrize(("players", "sittings"), [(16, 4), (16, 5), (20, 5), (28, 7)])
@pytest.mark.parametrize("fixed", [{}, {"3": 2}])
def test_no_pair_meets_twice_where_none_need_to(players, sittings, fixed):
    assert {repeated_meetings(players, seed, sittings, fixed) for seed in range(10)} == {0}


def test_the_first_seat_goes_round():
    for seed in range(20):
        assert max(Counter(table[0] for table in mixed(16, seed, 4)).values()) <= 2
    earlier, same_table = [], [list("abcd")]
    for sitting in range(4):
        earlier += draw.with_first_seats_spread(same_table, earlier, Random(sitting))
    assert sorted(table[0] for table in earlier) == list("abcd")


@pytest.mark.parametrize("players", [9, 10, 16])
def test_fixed_players_stay_at_their_tables_under_both_draws(players):
    names, sizes = list(map(str, range(players))), draw.table_sizes(players, 5)
    fixed = {"0": 2, "1": 1, "8": 2, "5": 30}
    for seed in range(3):
        ranked = draw.by_standings(names, {n: int(n) for n in names}, sizes, Random(seed), fixed)
        tables = ranked + mixed(players, seed, 3, fixed)
        assert sorted(name for table in ranked for name in table) == sorted(names)
        for index, table in enumerate(tables):
            for name in fixed.keys() & table:
                assert index % len(sizes) + 1 == min(fixed[name], len(sizes))


def test_by_standings_a_fixed_player_takes_their_neighbours_along():
    ranks = dict(zip("abcdefgh", range(8), strict=True))
    assert draw.by_standings(ranks, ranks, [4, 4], Random(1), {"h": 1}) == [[*"efgh"], [*"abcd"]]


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

"""What it takes to win, worked out before the round that can end the game."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from companion.games.eternity.deal import DEALS
from companion.games.eternity.faults import find_fault
from companion.games.eternity.pad import Pad
from companion.games.eternity.tally import Tally


class Chance(NamedTuple):
    """What one player needs to win if the others score nothing. Any higher score also wins."""

    gap: int
    """The points needed to reach the leader, or the target in a race."""

    harmony: int | None
    """The fewest tricks in harmony that would close the gap, or None if none would."""

    trees: int | None
    """The fewest trees that would close the gap without harmony, or None if none would."""

    @property
    def in_reach(self) -> bool:
        return self.harmony is not None or self.trees is not None


def chances(pad: Pad) -> list[Chance]:
    """Return what each player must score in the current round to win the game.

    The list is empty unless that round can end the game and all before it are scored. In the
    classic game it is enough to draw level, since the last round breaks a tie.
    """
    round, target = pad.open_round, pad.options.target
    if not round or round.written or not (target or round.number == pad.last_round):
        return []
    later = pad.rounds[round.number :]
    if len(pad.scored_rounds) != round.number - 1 or any(each.written for each in later):
        return []
    totals, bonus = pad.totals, pad.options.bonus(round.number)
    found = [_chance(pad.deal.players, (target or max(totals)) - total, bonus) for total in totals]
    return found if any(chance.in_reach for chance in found) else []


@cache
def _chance(players: int, gap: int, bonus: int) -> Chance:
    """Return the least that a player needs to score `gap` points while the others score nothing.

    That is the fewest tricks with harmony (as many trees as tricks, which earns `bonus`), and the
    fewest trees without it.
    """
    enough = [tally for tally in _sole_scorer_tallies(players) if tally.score(bonus) >= gap]
    harmony = min((tally.tricks for tally in enough if tally.harmony), default=None)
    return Chance(gap, harmony, min((t.trees for t in enough if not t.harmony), default=None))


@cache
def _sole_scorer_tallies(players: int) -> list[Tally]:
    """Return the (tricks, trees) results that one player can get while nobody else scores.

    Results with more trees than tricks are left out.
    """
    deal = DEALS[players]
    planted = (Tally(won, trees) for won in range(deal.tricks + 1) for trees in range(won + 1))
    return [
        own
        for own in planted
        if any(
            not find_fault(deal, (own, *others))
            for others in _scoreless_tallies(players - 1, deal.tricks - own.tricks)
        )
    ]


def _scoreless_tallies(players: int, tricks: int) -> Iterator[list[Tally]]:
    """Yield each way for `players` players to share `tricks` tricks and all score nothing.

    Each takes as few trees as that allows: none, or one if they won no trick, since no tricks and
    no trees would earn the bonus.
    """
    for shares in combinations_with_replacement(range(tricks + 1), players):
        if sum(shares) == tricks:
            yield [Tally(won, 0 if won else 1) for won in shares]

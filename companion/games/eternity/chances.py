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
    """One player's, if the others score nothing. Any higher score would do it too."""

    gap: int
    """The points to the lead, or in a race to the target."""

    harmony: int | None
    """The fewest tricks in harmony that would do it, if any would."""

    trees: int | None
    """The fewest trees that would do it without harmony, if any would."""

    @property
    def in_reach(self) -> bool:
        return self.harmony is not None or self.trees is not None


def chances(pad: Pad) -> list[Chance]:
    """By seat. Empty unless the open round can end the game, and all before it are scored.

    In the classic game it is enough to draw level, since the last round breaks a tie.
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
    enough = [tally for tally in _against_nothing(players) if tally.score(bonus) >= gap]
    harmony = min((tally.tricks for tally in enough if tally.harmony), default=None)
    return Chance(gap, harmony, min((t.trees for t in enough if not t.harmony), default=None))


@cache
def _against_nothing(players: int) -> list[Tally]:
    """What one player can have, all planted, in a round in which no other scores."""
    deal = DEALS[players]
    planted = (Tally(won, trees) for won in range(deal.tricks + 1) for trees in range(won + 1))
    return [
        own
        for own in planted
        if any(
            not find_fault(deal, (own, *others))
            for others in _scoring_nothing(players - 1, deal.tricks - own.tricks)
        )
    ]


def _scoring_nothing(players: int, tricks: int) -> Iterator[list[Tally]]:
    """With the fewest pledges: no tree, or one where no tree would be harmony."""
    for shares in combinations_with_replacement(range(tricks + 1), players):
        if sum(shares) == tricks:
            yield [Tally(won, 0 if won else 1) for won in shares]

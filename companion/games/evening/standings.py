"""An evening's standings. A win is worth the same at any size of table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from companion.games.game import rank

WIN = 12
"""What a win is shown as. Twelve divides by two, three and four opponents, so scores stay whole."""


class Place(NamedTuple):
    """One player's result in one finished game."""

    player: str
    rank: int
    total: float
    guest: bool = False


class Standing(NamedTuple):
    rank: int
    player: str
    games: int
    score: Fraction
    points: float


def share_beaten(own: int, ranks: Sequence[int]) -> Fraction:
    """Return the share of opponents that rank `own` beat, counting a tie as half.

    `ranks` includes the player's own.
    """
    ahead_of, level = sum(other > own for other in ranks), ranks.count(own) - 1
    return Fraction(2 * ahead_of + level, 2 * max(len(ranks) - 1, 1))


def standings(
    players: Iterable[str], games: Iterable[Sequence[Place]], adjusted: Mapping[str, Fraction] = {}
) -> list[Standing]:
    """Rank `players`, and anybody else who played but guests, by score and then by points.

    `adjusted` holds what the host has added to a player's score.
    """
    results: defaultdict[str, list[tuple[Fraction, float]]] = defaultdict(list)
    results.update((player, []) for player in (*players, *adjusted))
    for game in games:
        ranks = [place.rank for place in game]
        for place in game:
            if not place.guest:
                results[place.player].append((share_beaten(place.rank, ranks), place.total))
    sums = [
        (
            player,
            len(own),
            sum((s for s, _ in own), adjusted.get(player, Fraction())),
            sum(points for _, points in own),
        )
        for player, own in results.items()
    ]
    places = rank([(float(score), points) for _, _, score, points in sums])
    ranked = (Standing(place, *figures) for place, figures in zip(places, sums, strict=True))
    return sorted(ranked, key=lambda standing: standing.rank)

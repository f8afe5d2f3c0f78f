"""Whether one tree more or fewer, in one round, would have changed who won."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally, keep_best


class CloseCall(NamedTuple):
    round: int
    seat: int
    was: Tally
    instead: Tally
    winners: tuple[int, ...]
    totals: tuple[float | None, ...]


def closest_call(pad: Pad) -> CloseCall | None:
    """Return the latest case where one tree more or fewer would have changed the winners.

    Impossible rounds do not count, nor do changes after which nobody would have reached the target
    score.
    """
    return next(_close_calls(pad), None)


def near_miss(pad: Pad) -> CloseCall | None:
    """Return the latest case where a loser would have won alone with one tree more or fewer."""
    calls = (call for call in _close_calls(pad) if call.seat not in pad.standings.winners)
    return next((call for call in calls if call.winners == (call.seat,)), None)


def _close_calls(pad: Pad) -> Iterator[CloseCall]:
    if not (winners := pad.standings.winners):
        return
    race = _Race(pad) if pad.options.target else None
    for index, scored in reversed(list(enumerate(pad.scored_rounds))):
        round = pad.round(scored.number)
        for seat, tallies in _one_tree_apart(round):
            if race and race.leaders_with(index, tallies) in ((), winners):
                continue
            if (other := replace(round, typed=tallies)).fault:
                continue
            standings = pad.with_round(other).standings
            if standings.winners not in ((), winners):
                change = round.entered[seat], tallies[seat]
                yield CloseCall(round.number, seat, *change, standings.winners, standings.totals)


def _one_tree_apart(round: Round) -> Iterator[tuple[int, tuple[Tally, ...]]]:
    """Yield each seat with everybody's tricks and trees, had that seat taken one tree more.

    Then do the same for one tree fewer.
    """
    tallies = round.entered if round.filled else ()
    for step in (1, -1):
        for seat, (tricks, trees) in enumerate(tallies):
            if trees + step >= 0:
                yield seat, (*tallies[:seat], Tally(tricks, trees + step), *tallies[seat + 1 :])


class _Race:
    """A race's running totals, kept since a race can be too long to add up again for each tree."""

    def __init__(self, pad: Pad) -> None:
        self._pad = pad
        self._rounds = [round.scored for round in pad.rounds[: pad.cut_after] if round.scored]
        by_seat = zip(*(round.points for round in self._rounds), strict=True)
        self._running = [list(accumulate(points)) for points in by_seat]

    def leaders_with(self, index: int, tallies: Sequence[Tally]) -> tuple[int, ...]:
        """Return who would win a game to a target score if one round had these tricks and trees.

        `index` counts the scored rounds. Return no seats if the game would then not have ended.
        """
        options, scored = self._pad.options, self._rounds[index]
        points = keep_best([tally.score(options.bonus(scored.number)) for tally in tallies])
        gains = [now - was for now, was in zip(points, scored.points, strict=True)]
        seats = list(zip(self._running, gains, strict=True))
        end = min(bisect_left(own, (options.target or 0) - gain, index) for own, gain in seats)
        if end == len(self._rounds) and not self._pad.cut_after:
            return ()
        totals = [own[min(end, len(own) - 1)] + gain for own, gain in seats]
        return tuple(seat for seat, total in enumerate(totals) if total == max(totals))

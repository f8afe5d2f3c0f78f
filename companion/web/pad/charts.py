"""The coordinates of a line chart. templates/pad/_charts.html draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from math import ceil, floor

from companion.games.game import ScoredRound

Point = tuple[float, float]

LEFT, RIGHT, TOP, BOTTOM = 34, 308, 10, 150
_MOST_TICKS = 5


@dataclass(frozen=True)
class LineChart:
    lines: list[list[Point]]
    across: list[Point]
    """The value and the position of each tick on the x axis. `up` holds those of the y axis."""

    up: list[Point]
    frame: tuple[int, int, int, int] = (LEFT, RIGHT, TOP, BOTTOM)


def line_chart(lines: Sequence[Sequence[Point]]) -> LineChart:
    """Scale lines of data points to the chart's frame, and choose the ticks of both axes."""
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    first: float = min(xs)
    last: float = max(*xs, first + 1)
    heights = _ticks(min(ys), max(ys))

    def x_of(x: float) -> float:
        return round(LEFT + (x - first) / (last - first) * (RIGHT - LEFT), 1)

    def y_of(y: float) -> float:
        return round(BOTTOM - (y - heights[0]) / (heights[-1] - heights[0]) * (BOTTOM - TOP), 1)

    return LineChart(
        [[(x_of(x), y_of(y)) for x, y in line] for line in lines],
        [(x, x_of(x)) for x in _ticks(first, last) if first <= x <= last],
        [(y, y_of(y)) for y in heights],
    )


def running_totals(rounds: Sequence[ScoredRound]) -> list[list[Point]]:
    """Return a line of (round number, total so far) for each seat, starting at (0, 0)."""
    numbers = [0, *(round.number for round in rounds)]
    by_seat = zip(*(round.points for round in rounds), strict=True)
    return [list(zip(numbers, accumulate(points, initial=0), strict=True)) for points in by_seat]


def _ticks(low: float, high: float) -> range:
    """Return evenly spaced round numbers that span `low` to `high`, for an axis."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_TICKS)
    first = floor(low / step)
    return range(first * step, max(ceil(high / step), first + 1) * step + 1, step)

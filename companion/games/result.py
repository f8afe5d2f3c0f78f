"""A game of which only the result is known. Its one cell, which is a stored format:

- ``result``: ``{"totals": [17, 3.5, null], "winners": [0]}``

It takes any number of seats and winners, since it records what another score keeper said.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.games import shapes
from companion.games.game import Cell, Rules, Standings, Value, rank
from companion.games.refusal import Malformed, Refusal

RESULT = "result"
MOST_SEATS = 100
LARGEST_TOTAL = 1_000_000_000


@dataclass(frozen=True)
class Outcome:
    totals: tuple[float | None, ...]
    winners: tuple[int, ...] = ()
    recorded: bool = False
    cut_short: bool = False


def result_of(totals: Sequence[float | None], winners: Sequence[int]) -> Value:
    """Return a game's totals and winners as JSON for storing.

    Unless winners are named, the highest total wins.
    """
    if not (scored := [total for total in totals if total is not None]) and not winners:
        raise Refusal("no_result")
    best = [seat for seat, total in enumerate(totals) if scored and total == max(scored)]
    return {"totals": list(totals), "winners": list(winners or best)}


def _start(players: int, _options: Mapping[str, Value]) -> Outcome:
    if players > MOST_SEATS:
        raise Refusal("too_many_seats", most=MOST_SEATS)
    return Outcome((None,) * players)


def _apply(outcome: Outcome, cell: Cell, value: Value) -> Outcome:
    if cell != RESULT:
        raise Malformed("unknown_cell")
    value, seats = shapes.mapping(value, RESULT), range(len(outcome.totals))
    totals = tuple(map(_read_total, shapes.array(value.get("totals"), "totals")))
    winners = [
        shapes.whole_number(w, "winners") for w in shapes.array(value.get("winners"), "winners")
    ]
    if len(totals) != len(seats) or not set(winners) <= set(seats):
        raise Malformed("unknown_cell")
    return replace(outcome, totals=totals, winners=tuple(sorted(set(winners))), recorded=True)


def _read_total(value: object) -> float | None:
    if value is None:
        return None
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not abs(value) <= LARGEST_TOTAL
    ):
        raise Refusal("not_a_total", most=LARGEST_TOTAL)
    return int(value) if value == int(value) else value


def _standings(outcome: Outcome) -> Standings:
    """Rank the winners first whatever they scored, then the rest by score, with blanks last."""
    others = {
        seat: total for seat, total in enumerate(outcome.totals) if seat not in outcome.winners
    }
    places = rank([() if total is None else (total,) for total in others.values()])
    behind = dict(zip(others, places, strict=True))
    ahead = max(len(outcome.winners), 1)  # With no winner, nobody is first.
    seats = range(len(outcome.totals))
    ranks = tuple(ahead + behind[seat] if seat in behind else 1 for seat in seats)
    return Standings(outcome.totals, ranks, outcome.recorded, outcome.cut_short)


RESULT_ONLY = Rules(
    start=_start,
    apply=_apply,
    standings=_standings,
    cut_short=lambda outcome: replace(outcome, cut_short=True),
)

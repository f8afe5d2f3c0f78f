"""Giving each of a match's rows its round's number and that round's own points."""

from collections import Counter
from collections.abc import Iterator

from companion.exchange.sheets.matches import cell
from companion.exchange.sheets.numbers import read_count, read_round
from companion.exchange.sheets.rows import Row
from companion.games.refusal import Refusal
from companion.store.names import name_key


def numbered(rows: list[Row]) -> list[Row]:
    """Return the rows of a sheet without round numbers, with each player's rounds counted."""
    played = Counter[str]()

    def next_round(row: Row) -> str:
        played[key := name_key(row.player)] += 1
        return str(played[key])

    return [row._replace(round=next_round(row)) for row in rows]


def from_running_totals(rows: list[Row]) -> list[Row]:
    """Return the rows with each round's points in place of the total so far."""
    totals, points = dict[str, int](), dict[int, str]()
    for _, position in sorted(zip(_rounds_of(rows), range(len(rows)), strict=True)):
        row = rows[position]
        if (total := cell(row, "points", read_count)) is not None:
            if total < (before := totals.get(name_key(row.player), 0)):
                falls = Refusal("total_falls", name=row.player[:40], before=before, total=total)
                raise row.refusal("points", falls)
            points[position], totals[name_key(row.player)] = str(total - before), total
    return [row._replace(points=points.get(position, "")) for position, row in enumerate(rows)]


def _rounds_of(rows: list[Row]) -> Iterator[int]:
    """Yield each row's round. A blank means the round above."""
    round = 0
    for row in rows:
        yield (round := cell(row, "round", read_round) or round)

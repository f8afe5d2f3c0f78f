"""Signs that a sheet was misread, although it gives games."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from companion.exchange.reading import SCORES, Doubt, Reading, Rows
from companion.exchange.sheets.grouping import USUAL_ROUNDS
from companion.exchange.sheets.headings import player_in
from companion.exchange.sheets.numbers import read_total
from companion.exchange.sheets.records import Records
from companion.exchange.sheets.rows import Row
from companion.exchange.typed import excerpt
from companion.games.eternity.cells import MOST_POINTS
from companion.games.refusal import Refusal

_HIGHEST_LIKELY_TOTAL = 60
_FAR_AHEAD = 1.5
_WIDE_MARGIN = 10
_MOST_PLAYERS = 1000


def _score(cell: str) -> float | None:
    with suppress(Refusal):  # Reading the match will say what is wrong with it.
        return read_total(cell)
    return None


def row_of_sums(records: Records, reading: Reading) -> Doubt | None:
    """Return a doubt if the last row holds each player's sum or average of the rows above it.

    Its detail `is_sure` is false if the row could well be a game, as one with a date can.
    """
    header, places = reading.header, reading.header.places_of(SCORES)
    numbers = range(len(records), header.number, -1) if places else ()
    filled = ((n, cells) for n in numbers if any(cells := records[n]))
    number, last = next(filled, (0, []))
    wanted = {at: value for at in places if at < len(last) and (value := _score(last[at]))}
    if len(wanted) < 2 or number in reading.row_choices:
        return None
    sums, counts = dict.fromkeys(wanted, 0.0), Counter[int]()
    for cells in (cells for n, cells in filled if reading.row_choices.get(n, True)):
        for at in wanted:
            if at < len(cells) and (value := _score(cells[at])) is not None:
                sums[at], counts[at] = sums[at] + value, counts[at] + 1
    averages = {at: sums[at] / (counts[at] or 1) for at in wanted}
    labels = [at for role in ("date", "match", "round") for at in header.places_of(role)]
    is_labelled = any(at < len(last) and last[at] for at in labels)
    for code, expected in (("row_of_sums", sums), ("row_of_averages", averages)):
        if all(math.isclose(wanted[at], expected[at], abs_tol=0.05) for at in wanted):
            rows, is_sum = max(counts.values(), default=0), code == "row_of_sums"
            is_sure = (
                not is_labelled and rows > 2 and (is_sum or any(v % 1 for v in wanted.values()))
            )
            if rows > 1 and (is_sum or not is_labelled):
                return Doubt(code, {"row": number, "is_sure": is_sure})
    return None


class Survey:
    """The patterns in a sheet's points, gathered one match at a time."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._records_by_date = Counter[str]()
        self._highest: tuple[float, Row] | None = None
        self._highest_cell = 0.0
        self._latest: dict[str, float] = {}
        self._rises, self._has_fallen = 0, False
        self._games, self._far_ahead = Counter[str](), Counter[str]()

    def note(self, rows: list[Row], date: str) -> None:
        """Take in the rows of one game of Eternity, with the points that the sheet has for them."""
        self._records_by_date[date] += len({row.number for row in rows})
        scores = defaultdict[str, list[float]](list)
        for row in rows:
            if not row.has_counts and (score := _score(row.points)) is not None:
                scores[row.player].append(score)
                self._highest_cell = max(self._highest_cell, score)
                if not row.cell("target") and score > (self._highest or (0,))[0]:
                    self._highest = score, row
        if len(self._games) < _MOST_PLAYERS:
            self._note_falls(scores)
            self._note_lead({player: sum(each) for player, each in scores.items()})

    def _note_falls(self, scores: dict[str, list[float]]) -> None:
        """Note whether any score is below the one above it. Rounds start afresh in each match."""
        for player, own in scores.items():
            is_games = self._reading.rows == Rows.GAMES
            above = [self._latest[player]] if is_games and player in self._latest else []
            self._has_fallen |= any(later < score for score, later in pairwise(above + own))
            self._rises += sum(later > score for score, later in pairwise(above + own))
            self._latest[player] = own[-1]

    def _note_lead(self, totals: dict[str, float]) -> None:
        if len(totals) > 1:
            self._games.update(totals.keys())
            second, best = sorted(totals.values())[-2:]
            if best >= max(second * _FAR_AHEAD, second + _WIDE_MARGIN):
                self._far_ahead[max(totals, key=totals.__getitem__)] += 1

    def doubts(self, were_rows_chosen: bool) -> Iterator[Doubt]:
        """Yield what the patterns cast doubt on. What the user has said of the rows is trusted."""
        rows, is_wide = self._reading.rows, SCORES in self._reading.header.roles
        may_be_running = rows == Rows.ROUNDS or (rows == Rows.GAMES and is_wide)
        if not were_rows_chosen and may_be_running and not self._has_fallen and self._rises > 2:
            yield Doubt("never_falls", {})
        elif not were_rows_chosen and rows == Rows.GAMES and is_wide and self._fits_rounds():
            yield Doubt("games_or_rounds", {})
        for player, games in self._far_ahead.most_common(1):
            if games == self._games[player] and games >= (2 if is_wide else 3):
                yield Doubt("wins_by_far", {"name": excerpt(player), **self._column_of(player)})
        if self._highest and self._highest[0] > _HIGHEST_LIKELY_TOTAL:
            score, row = self._highest
            yield Doubt(
                "high_score", {"row": row.number, "name": excerpt(row.player), "score": score}
            )

    def _column_of(self, player: str) -> dict[str, object]:
        """Return the `place` and `heading` of a player's own column, if they have one."""
        header = self._reading.header
        for place in header.places_of(SCORES):
            if player in (heading := header.headings[place], player_in(heading)):
                return {"place": place, "heading": heading}
        return {}

    def _fits_rounds(self) -> bool:
        """Return whether each score could be a round's, and each date's rows add up to games."""
        counts = self._records_by_date.values()
        return (
            any(counts)
            and self._highest_cell <= MOST_POINTS
            and not any(n % USUAL_ROUNDS for n in counts)
        )

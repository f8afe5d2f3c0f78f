"""Turning the rows of one match into a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache, partial
from operator import attrgetter
from typing import TypeVar

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.past_game import PastGame, Person
from companion.exchange.sheets.dates import When, read_time
from companion.exchange.sheets.formulas import unescape_cell
from companion.exchange.sheets.headings import OPTIONS, names_in, read_keyword
from companion.exchange.sheets.numbers import read_count, read_round, read_total
from companion.exchange.sheets.ranks import rank_in
from companion.exchange.sheets.rows import Row
from companion.exchange.sheets.typos import misspelt_name
from companion.exchange.typed import excerpt
from companion.games import GAMES
from companion.games.game import Line, Value
from companion.games.refusal import Refusal
from companion.games.result import MOST_SEATS, RESULT
from companion.store.names import clean_name, clean_note, clean_place, name_key

Read = TypeVar("Read")

_LONGEST_EVENING = timedelta(hours=12)
_NAMES_SHOWN = 8
_NUMBER = attrgetter("number")


def cell(row: Row, column: str, read: Callable[[str], Read]) -> Read:
    """Parse one cell of a row with `read`, adding the row and column to any refusal."""
    try:
        return read(row.cell(column))
    except Refusal as refusal:
        raise row.refusal(column, refusal) from None


def agreed_value(rows: list[Row], column: str, read: Callable[[str], Read]) -> Read | None:
    """Parse a column that has one value for the whole match, or return None if it is blank.

    Any of the rows may give the value, but none may differ.
    """
    spellings = {row.cell(column): row for row in reversed(rows) if row.cell(column)}
    if not spellings:
        return None
    first, *others = sorted(spellings.values(), key=_NUMBER)
    value = cell(first, column, read)
    for row in others:
        if cell(row, column, read) != value:
            raise _differs(row, first, column)
    return value


@dataclass(frozen=True)
class Match:
    game: str
    rows: list[Row]
    remarks: Remarks
    ranked: bool = False
    """Whether the file's ranks can be trusted to break ties."""

    def read(self, dates: Mapping[str, When]) -> PastGame:
        day, time = self._when(dates)
        status = agreed_value(self.rows, "status", read_keyword)
        game = PastGame(
            self.game,
            seats=(),
            options={},
            cells={},
            day=day,
            moment=None if time is None else datetime.combine(day, time),
            place=self._place(),
            note=self._note(),
            ended=status == "cut short",
            ignored=agreed_value(self.rows, "ignored", read_keyword) == "yes",
        )
        if any(row.round or row.has_counts for row in self.rows):
            return self._with_rounds(game, status)
        return self._with_result(game, status)

    def _when(self, dates: Mapping[str, When]) -> When:
        """Return the rows' earliest date and time.

        Refuse different days, unless played overnight.
        """
        rows = {dates[row.date]: row for row in reversed(self.rows) if row.date}
        if not rows:
            raise Refusal("date_missing", row=self.rows[0].number)
        first, last = (pick(rows, key=lambda when: when.moment) for pick in (min, max))
        overnight = first.time and last.moment - first.moment < _LONGEST_EVENING
        if first.day != last.day and not overnight:
            above, below = sorted((rows[first], rows[last]), key=_NUMBER)
            raise _differs(below, above, "date")
        typed = next((row.time for row in self.rows if row.time), "")
        return When(first.day, first.time or read_time(typed))

    def _place(self) -> str:
        row = next((row for row in self.rows if row.place), None)
        return cell(row, "place", lambda place: clean_place(unescape_cell(place))) if row else ""

    def _note(self) -> str:
        notes = dict.fromkeys(unescape_cell(row.note) for row in self.rows if row.note)
        return cell(self.rows[0], "note", lambda _: clean_note("\n".join(notes)))

    def _with_result(self, game: PastGame, status: str | None) -> PastGame:
        """Return `game` filled in from rows that give only each player's result."""
        if len(self.rows) > MOST_SEATS:
            crowd = Refusal("too_many_seats", most=MOST_SEATS)
            raise LocatedRefusal("in_row", crowd, row=self.rows[MOST_SEATS].number)
        names = [cell(row, "player", _player)[0] for row in self.rows]
        totals = [cell(row, "points", read_total) for row in self.rows]
        stopped = status in ("open", "abandoned")
        if len(names) == 1 and not self.rows[0].status:
            self.remarks.warn(Refusal("solo_result", row=self.rows[0].number))
        if any(row.winner for row in self.rows):
            winners = self._winners(names)
        else:
            self._check_one_row_each(names)
            best = max((total for total in totals if total is not None), default=None)
            winners = [seat for seat, total in enumerate(totals) if total == best]
            winners = [] if stopped else self._break_tie(winners, scored=best is not None)
        return replace(
            game,
            seats=tuple(map(Person, names)),
            options=self._result_options(),
            cells={RESULT: {"totals": totals, "winners": winners}},
            result_only=True,
            guests=[seat for seat, row in enumerate(self.rows) if read_keyword(row.guest) == "yes"],
            abandoned=stopped,
        )

    def _break_tie(self, level: list[int], scored: bool) -> list[int]:
        """Return the winners among the seats that are `level` on points, using ranks if trusted.

        With neither ranks nor any score, nobody wins.
        """
        ranks = {seat: rank_in(self.rows[seat].rank) for seat in level if self.ranked}
        if best := min(filter(None, ranks.values()), default=None):
            return [seat for seat in level if ranks[seat] == best]
        return level if scored else []

    def _check_one_row_each(self, names: list[str]) -> None:
        """Refuse a result in which a player has two rows.

        A second row is far likelier to be a round or a match under a heading that we do not know.
        """
        first_rows: dict[str, int] = {}
        for name, row in zip(names, self.rows, strict=True):
            if (other := first_rows.setdefault(name_key(name), row.number)) != row.number:
                twice = Refusal("result_twice", name=name, other_row=other)
                raise LocatedRefusal("in_row", twice, row=row.number)

    def _options(self) -> dict[str, Value]:
        given = {column: agreed_value(self.rows, column, read_count) for column in OPTIONS}
        return {column: value for column, value in given.items() if value is not None}

    def _result_options(self) -> dict[str, Value]:
        """Return the options of a result-only game, refusing any that the game does not allow."""
        if options := self._options():
            cell(self.rows[0], min(options), lambda _: GAMES[self.game].check_options(options))
        return options

    def _winners(self, names: list[str]) -> list[int]:
        """Return the winning seats. A winner cell says yes or no for its row, or names winners."""
        keys = [name_key(name) for name in names]

        def seats_in(seat: int, word: str) -> list[int]:
            if not word or read_keyword(word) in ("yes", "no"):
                return [seat] if read_keyword(word) == "yes" else []
            whole = unescape_cell(word)
            named = [whole] if name_key(whole) in keys else names_in(whole)
            if any(name_key(name) not in keys for name in named):
                raise Refusal("unreadable_winner", value=excerpt(word))
            return [keys.index(name_key(name)) for name in named]

        winners: set[int] = set()
        for seat, row in enumerate(self.rows):
            winners.update(cell(row, "winner", partial(seats_in, seat)))
        return sorted(winners)

    def _with_rounds(self, game: PastGame, status: str | None) -> PastGame:
        """Return `game` filled in from rows that give each player's rounds.

        An unfinished game is marked as abandoned unless its status is "open".
        """
        rules, first = GAMES[self.game], self.rows[0].number
        if not rules.paper:
            raise LocatedRefusal("in_row", Refusal("results_only", game=rules.title), row=first)
        names, lines = self._lines(rules.paper.counts)
        options = self._options()
        try:
            start = rules.start(len(names), options)
            cells = rules.paper.cells(
                start, list(lines), status in ("open", "abandoned", "cut short")
            )
            game = replace(game, seats=tuple(map(Person, names)), options=options, cells=cells)
            finished = game.standings.finished
        except Refusal as refusal:
            raise misspelt_name(names, lines) or self._located(refusal, names, lines) from None
        marked = {row.number for row in self.rows if read_keyword(row.guest) == "yes"}
        game = replace(game, guests=sorted({line.seat for line in lines if lines[line] in marked}))
        if finished or status == "open":
            return game
        if status != "abandoned":
            self.remarks.warn(Refusal("stops_short", row=first))
        return replace(game, abandoned=True)

    def _lines(self, columns: Iterable[str]) -> tuple[list[str], dict[Line, int]]:
        """Read the match's spreadsheet rows as one Line for each player and round.

        Return the names by seat, and each Line with its row number. A row whose round is blank
        belongs to the round of the row above.
        """
        seats: dict[str, int] = {}
        names: list[str] = []
        lines: dict[Line, int] = {}
        round = None
        taken: dict[tuple[int, int], int] = {}
        for row in self.rows:
            name, key = cell(row, "player", _player)
            if (seat := seats.setdefault(key, len(seats))) == len(names):
                names.append(name)
            round = cell(row, "round", read_round) if row.round else round
            if round is None:
                raise row.refusal("round", Refusal("cell_blank"))
            if (other := taken.setdefault((round, seat), row.number)) != row.number:
                twice = Refusal("row_twice", name=name, round=round, other_row=other)
                raise LocatedRefusal("in_row", twice, row=row.number)
            counts = tuple(cell(row, column, read_count) for column in columns)
            points, anyway = cell(row, "points", read_count), read_keyword(row.anyway) == "yes"
            lines[Line(round, seat, counts, points, anyway)] = row.number
        return names, lines

    def _located(
        self, refusal: Refusal, names: list[str], lines: dict[Line, int]
    ) -> LocatedRefusal:
        """Return the refusal located at its seat's row, or else at its round or the match."""
        round, seat = refusal.details.get("round"), refusal.details.get("seat")
        rows = {line.seat: row for line, row in lines.items() if line.round == round}
        if seat in rows:
            return LocatedRefusal("in_row", refusal, names, row=rows[seat])
        if rows and seat is None:
            return LocatedRefusal("in_round", refusal, names, row=min(rows.values()))
        # An extra seat, or one without a row, is often a misspelt name. Listing names reveals it.
        players = ", ".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))
        row = min(rows.values(), default=self.rows[0].number)
        return LocatedRefusal("in_match", refusal, names, row=row, players=players)


@lru_cache(maxsize=4096)
def _player(typed: str) -> tuple[str, str]:
    """Return a player cell's cleaned name and its key for comparison. Refuse a blank cell."""
    if not typed:
        raise Refusal("cell_blank")
    name = clean_name(unescape_cell(typed))
    return name, name_key(name)


def _differs(row: Row, other: Row, column: str) -> LocatedRefusal:
    """Return the refusal for two rows of one match that differ in `column`."""
    values = {"value": excerpt(row.cell(column)), "other": excerpt(other.cell(column))}
    cause = Refusal("match_differs", other_row=other.number, **values)
    return row.refusal(column, cause)

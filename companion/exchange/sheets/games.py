"""Reading a whole CSV file: grouping its rows into matches, and keeping those of our games."""

import re
from collections.abc import Iterator

from companion.exchange.contents import Choices, Remarks
from companion.exchange.limits import MOST_GAMES, MOST_WARNINGS
from companion.exchange.past_game import PastGame
from companion.exchange.reading import SCORES, Corrections, Header, Rows, SheetReport
from companion.exchange.sheets import doubts, ranks, rounds
from companion.exchange.sheets.dates import read_dates
from companion.exchange.sheets.grouping import DatesAbove, Numbers, matches_of
from companion.exchange.sheets.matches import Match, agreed_value
from companion.exchange.sheets.proposing import propose
from companion.exchange.sheets.records import Records
from companion.exchange.sheets.rows import Row
from companion.exchange.sheets.table import Table, unused_headings
from companion.exchange.sheets.typos import Spellings
from companion.exchange.typed import excerpt, normalise
from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_JAPANESE = re.compile("[\u3040-\u9fff]")
_SAMPLE_ROWS = 8


def read(data: bytes, remarks: Remarks, choices: Choices) -> Iterator[PastGame]:
    """Yield the games in a UTF-8 CSV file, and say in `remarks` how it was read."""
    table, report = _open(data, choices.corrections)
    remarks.sheet, above = report, DatesAbove()
    matches = matches_of(table, above, remarks, report.left_out)
    del report.left_out[MOST_WARNINGS:]

    def rows_of(match: Numbers) -> list[Row]:
        """Return a match's rows.

        If none has a date, the first gets the chosen one or that above.
        """
        first, *others = rows = table.rows_of(match)
        if any(row.date for row in rows):
            return rows
        return [first._replace(date=str(choices.day or above.at(first.number))), *others]

    ours, date_rows, survey = [], dict[str, int](), doubts.Survey(table.reading)
    ranking = ranks.Ranking()
    for match in matches:
        if not (game := _game_of(rows := rows_of(match))):
            remarks.other_games += 1
            continue
        ours.append((game, match))
        ranking.note(rows)
        _note_dates(rows, date_rows)
        if game == DEFAULT_GAME:
            survey.note(rows, above.at(match[0]))
    found = survey.doubts(were_rows_chosen=bool(choices.corrections.rows))
    report.doubts += [doubt for doubt in found if doubt.code not in choices.corrections.dismissed]
    _warn_of_columns(table.reading.header, len(ours), choices.corrections, remarks)

    dates = read_dates(date_rows, choices.day_first, _is_japanese(table.reading.header))
    ranked, spellings = ranking.is_trusted(remarks), Spellings()
    for game, match in ours:
        rows = _as_played(ranking.with_ranks(rows_of(match)), table)
        past = Match(game, rows, remarks, ranked).read(dates)
        spellings.note(past.names, rows)
        yield past
    spellings.warn(remarks)


def _open(data: bytes, corrections: Corrections) -> tuple[Table, SheetReport]:
    """Propose a reading, and return the sheet as it has it, with the start of a report."""
    reading = propose(data, corrections)
    records = Records(data, reading.separator, loose_rows=(first := reading.header.number))
    sums = doubts.row_of_sums(records, reading)
    if sums and sums.details["is_sure"]:
        reading = reading._replace(row_choices={**reading.row_choices, sums.details["row"]: False})
    shown = [*range(first + 1, min(first + _SAMPLE_ROWS, len(records))), len(records)]
    sample = {number: records[number] for number in shown if number > first}
    return Table(records, reading), SheetReport(reading, sample, doubts=[sums] if sums else [])


def _as_played(rows: list[Row], table: Table) -> list[Row]:
    """Return a match's rows, with each round's number and own points if they are rounds."""
    reading = table.reading
    if reading.rows != Rows.GAMES and "round" not in reading.header.roles:
        rows = rounds.numbered(rows)
    elif SCORES in reading.header.roles and reading.rows != Rows.GAMES:
        # With a record for each round, a blank cannot mean the round above.
        for row in (row for row in rows if not row.round):
            raise row.refusal("round", Refusal("cell_blank"))
    return rounds.from_running_totals(rows) if reading.rows == Rows.RUNNING else rows


def _note_dates(rows: list[Row], date_rows: dict[str, int]) -> None:
    """Note the first row in which each date's text appears."""
    for row in (row for row in rows if row.date):
        date_rows[row.date] = min(row.number, date_rows.get(row.date, row.number))
    if len(date_rows) > MOST_GAMES:
        raise TooLarge("too_many_dates", most=MOST_GAMES)


def _warn_of_columns(
    header: Header, games: int, corrections: Corrections, remarks: Remarks
) -> None:
    """Warn of each column that was left out by a guess, if it might have changed the games."""
    chosen = {
        normalise(header.headings[key] if isinstance(key, int) else key)
        for key in corrections.columns
    }
    is_wide = SCORES in header.roles
    if is_wide or (games > 1 and not {"match", "round"} & set(header.roles)):
        for heading in unused_headings(header):
            if normalise(heading) not in chosen:
                code = "column_skipped" if is_wide else "may_be_rounds"
                remarks.warn(Refusal(code, column=excerpt(heading)))


def _is_japanese(header: Header) -> bool:
    """Return whether the headings are in Japanese, ignoring any that are players' names."""
    headings = (
        cell for cell, role in zip(header.headings, header.roles, strict=True) if role != SCORES
    )
    return bool(_JAPANESE.search("".join(headings)))


def _game_of(rows: list[Row]) -> str | None:
    """Return the key of the rows' game, None if it is not ours, or DEFAULT_GAME if unnamed."""
    title = agreed_value(rows, "game", lambda cell: _key_of(cell) or normalise(cell))
    if title is None:
        return DEFAULT_GAME
    return title if title in GAMES else None


def _key_of(title: str) -> str | None:
    """Return the key of our game with this title, or None."""
    for key, game in GAMES.items():
        if normalise(title) in map(normalise, (key, game.title, *game.other_titles)):
            return key
    return None

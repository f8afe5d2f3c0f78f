"""Reading a whole CSV file: grouping its rows into matches, and keeping those of our games."""

import re
from collections.abc import Iterator

from companion.exchange.contents import Choices, Remarks
from companion.exchange.limits import MOST_GAMES
from companion.exchange.past_game import PastGame
from companion.exchange.sheets import ranks
from companion.exchange.sheets.dates import read_dates
from companion.exchange.sheets.grouping import DatesAbove, matches_of
from companion.exchange.sheets.header import Header, find_header
from companion.exchange.sheets.headings import headings_in
from companion.exchange.sheets.matches import Match, agreed_value
from companion.exchange.sheets.player_columns import unknown_headings
from companion.exchange.sheets.rows import Row
from companion.exchange.sheets.table import rows_under
from companion.exchange.sheets.typos import Spellings
from companion.exchange.typed import excerpt, normalise
from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_DIVIDING = {"match", "round"}
_JAPANESE = re.compile("[\u3040-\u9fff]")


def read(data: bytes, remarks: Remarks, choices: Choices) -> Iterator[PastGame]:
    """Yield the games in a UTF-8 CSV file, and count matches of other games in `remarks`."""
    header, above = find_header(data), DatesAbove()
    ours, first_rows, ranked, placed = [], dict[str, int](), False, False
    for packed in matches_of(rows_under(header, data, remarks), above, remarks):
        if not (game := _game_of(rows := _dated(packed, above, choices))):
            remarks.other_games += 1
            continue
        ours.append((game, packed))
        ranked, placed = ranked or any(r.rank for r in rows), placed or any(r.place for r in rows)
        for row in (row for row in rows if row.date):
            first_rows[row.date] = min(row.number, first_rows.get(row.date, row.number))
        if len(first_rows) > MOST_GAMES:
            raise TooLarge("too_many_dates", most=MOST_GAMES)

    if len(ours) > 1 and not (header.players or headings_in(header.cells).keys() & _DIVIDING):
        for column in unknown_headings(header.cells, ()):
            remarks.warn(Refusal("may_be_rounds", column=excerpt(column)))
    dates = read_dates(first_rows, choices.day_first, _is_japanese(header))
    by_place = placed and not ranked and ranks.place_is_rank([*Row.unpack(p)] for _, p in ours)

    def rows_of(packed: bytearray) -> list[Row]:
        rows = _dated(packed, above, choices)
        return [row._replace(rank=row.place, place="") for row in rows] if by_place else rows

    ranked |= by_place
    if ranked and (odd := ranks.first_to_disagree(rows_of(packed) for _, packed in ours)):
        remarks.warn(Refusal("rank_ignored", row=odd.number))
        ranked = False
    spellings = Spellings()
    for game, packed in ours:
        past = Match(game, rows := rows_of(packed), remarks, ranked).read(dates)
        spellings.note(past.names, rows)
        yield past
    spellings.warn(remarks)


def _dated(packed: bytearray, above: DatesAbove, choices: Choices) -> list[Row]:
    """Unpack a match's rows.

    If none has a date, give the first the chosen date or the one above.
    """
    first, *others = rows = list(Row.unpack(packed))
    if any(row.date for row in rows):
        return rows
    return [first._replace(date=str(choices.day or above.at(first))), *others]


def _is_japanese(header: Header) -> bool:
    """Return whether the headings are in Japanese, ignoring any that are players' names."""
    headings = (cell for place, cell in enumerate(header.cells) if place not in header.players)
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

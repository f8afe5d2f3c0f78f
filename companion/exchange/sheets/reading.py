"""A whole file: its rows, sorted into the matches of games that we have."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from companion.exchange.contents import Located, Remarks
from companion.exchange.past_game import PastGame
from companion.exchange.sheets.dates import read_dates
from companion.exchange.sheets.encodings import decode
from companion.exchange.sheets.matches import Match, agreed
from companion.exchange.sheets.rows import Row, find_header, rows_under
from companion.exchange.typed import plain
from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal

_JAPANESE = re.compile("[\u3040-\u9fff]")
_GAME_NUMBER = re.compile(r"(game|g)?\d+")


def read(data: bytes, remarks: Remarks, day_first: bool | None = None) -> Iterator[PastGame]:
    text = decode(data)
    header = find_header(text)
    ours = []
    for rows in _by_match(rows_under(header, text, remarks)):
        if game := _game_of(rows):
            ours.append((game, rows))
        else:
            remarks.other_games += 1

    first_rows: dict[str, int] = {}
    for row in (row for _, rows in ours for row in rows if row.date):
        first_rows[row.date] = min(row.number, first_rows.get(row.date, row.number))
    dates = read_dates(first_rows, day_first, bool(_JAPANESE.search("".join(header.cells))))
    for game, rows in ours:
        yield Match(game, rows, remarks).read(dates)


def _by_match(rows: Iterable[Row]) -> Iterable[list[Row]]:
    matches: dict[str, list[Row]] = {}
    for row in rows:
        if not row.match and _GAME_NUMBER.fullmatch(plain(row.game)):
            row = row._replace(match=row.game, game="")  # “Game 2” is a match, not a title.
        matches.setdefault(unicodedata.normalize("NFKC", row.match), []).append(row)
    if "" in matches and len(matches) > 1:
        raise Located("in_column", Refusal("cell_blank"), row=matches[""][0].number, column="match")
    return matches.values()


def _game_of(rows: list[Row]) -> str | None:
    """The key of its game, if we have it. A sheet that names none is about our first."""
    title = agreed(rows, "game", lambda cell: _key_of(cell) or plain(cell))
    if title is None:
        return DEFAULT_GAME
    return title if title in GAMES else None


def _key_of(title: str) -> str | None:
    for key, game in GAMES.items():
        if plain(title) in map(plain, (key, game.title, *game.other_titles)):
            return key
    return None

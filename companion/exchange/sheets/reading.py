"""A whole file: its rows, sorted into the matches of games that we have."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from companion.exchange.contents import Located, Remarks
from companion.exchange.limits import LARGEST_MATCH, MOST_GAMES
from companion.exchange.past_game import PastGame
from companion.exchange.sheets.dates import read_dates
from companion.exchange.sheets.matches import Match, agreed
from companion.exchange.sheets.rows import Row, find_header, rows_under
from companion.exchange.typed import plain
from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge
from companion.store.tokens import digest

_JAPANESE = re.compile("[\u3040-\u9fff]")
_GAME_NUMBER = re.compile(r"(game|g)?\d+")


def read(data: bytes, remarks: Remarks, day_first: bool | None = None) -> Iterator[PastGame]:
    """From UTF-8."""
    header = find_header(data)
    ours, first_rows = [], dict[str, int]()
    for packed in _by_match(rows_under(header, data, remarks)):
        if not (game := _game_of(rows := Row.unpack(packed))):
            remarks.other_games += 1
            continue
        ours.append((game, packed))
        for row in (row for row in rows if row.date):
            first_rows[row.date] = min(row.number, first_rows.get(row.date, row.number))
        if len(first_rows) > MOST_GAMES:
            raise TooLarge("too_many_dates", most=MOST_GAMES)

    dates = read_dates(first_rows, day_first, bool(_JAPANESE.search("".join(header.cells))))
    for game, packed in ours:
        yield Match(game, Row.unpack(packed), remarks).read(dates)


def _by_match(rows: Iterable[Row]) -> Iterable[bytearray]:
    """Packed, since rows may come in any order, and so are all in memory at once."""
    matches: dict[str, bytearray] = {}
    for label, run in groupby(map(_labelled, rows), key=lambda row: row.match):
        key = label and digest(unicodedata.normalize("NFKC", label))
        packed = matches.setdefault(key, bytearray())
        if len(matches) > MOST_GAMES:
            raise TooLarge("too_many_games", most=MOST_GAMES)
        for row in run:
            packed += row.packed()
            if len(packed) > LARGEST_MATCH:
                cause = TooLarge("match_too_large", megabytes=LARGEST_MATCH // 10**6)
                raise Located("in_row", cause, row=row.number)
    if "" in matches and len(matches) > 1:
        first = Row.unpack(matches[""])[0]
        raise Located("in_column", Refusal("cell_blank"), row=first.number, column="match")
    return matches.values()


def _labelled(row: Row) -> Row:
    """“Game 2” is a match, not a title."""
    if not row.match and _GAME_NUMBER.fullmatch(plain(row.game)):
        return row._replace(match=row.game, game="")
    return row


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

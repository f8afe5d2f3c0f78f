"""Writing games as a CSV file that Excel and LibreOffice open properly."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator

from companion.exchange.past_game import PastGame
from companion.exchange.sheets.formulas import escape_cell
from companion.exchange.sheets.headings import OPTIONS
from companion.exchange.sheets.rows import COLUMNS as READ_COLUMNS
from companion.games import GAMES

Cells = dict[str, object]
_AT_EVENING = ("evening", "sitting", "table")
_TYPED = ("player", "place", "note", "evening")

COLUMNS = (*READ_COLUMNS, *_AT_EVENING)
"""The columns that an export writes. An import leaves out those about the evening."""


def write(games: Iterable[PastGame], decimal_comma: bool = False) -> Iterator[bytes]:
    """Yield the games as a CSV file, in chunks.

    With `decimal_comma`, cells are separated by semicolons, as Excel then expects.
    """
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    yield codecs.BOM_UTF8 + _encoded([{column: column for column in COLUMNS}], decimal_comma)
    for match, game in enumerate(games, 1):
        yield _encoded(_rows(match, game), decimal_comma)


def rows_of(games: Iterable[PastGame]) -> Iterator[Cells]:
    for match, game in enumerate(games, 1):
        yield from _rows(match, game)


def _rows(match: int, game: PastGame) -> list[Cells]:
    """Return a game's rows: one per player and round, or one per player if it has no rounds."""
    standings, names = game.standings, game.names
    status = "cut short" if standings.cut_short and not game.abandoned else game.status.value
    shared: Cells = {
        "match": match,
        "date": game.day,
        "game": game.game,
        **{column: game.options.get(column) for column in OPTIONS},
        "status": status,
        "time": game.moment and game.moment.time().replace(microsecond=0),
        "place": game.place,
        "ignored": "yes" if game.ignored else "",
        **dict(zip(_AT_EVENING, game.at_evening or (), strict=False)),
    }
    winners, paper, order = standings.winners, GAMES[game.game].paper, game.playing_order
    seats = [
        shared
        | {"player": name, "winner": "yes" if seat in winners else "no"}
        | {"guest": "yes" if seat in game.guests else ""}
        for seat, name in enumerate(names)
    ]
    rows = [
        seats[line.seat]
        | dict(zip(paper.counts if paper else (), line.counts, strict=True))
        | {"round": line.round, "points": line.points, "anyway": "yes" if line.anyway else ""}
        for line in sorted(game.lines, key=lambda line: (line.round, order.index(line.seat)))
    ] or [seats[seat] | {"points": standings.totals[seat]} for seat in order]
    if rows:
        rows[0]["note"] = game.note
    return rows


def _encoded(rows: Iterable[Cells], decimal_comma: bool) -> bytes:
    """Return rows as UTF-8 CSV, escaping the cells that people typed."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, delimiter=";" if decimal_comma else ",")
    for row in rows:
        row |= {column: escape_cell(str(row[column])) for column in _TYPED if column in row}
        if decimal_comma and isinstance(row.get("points"), float):
            row["points"] = str(row["points"]).replace(".", ",")
        writer.writerow(row)
    return text.getvalue().encode()

"""Detecting a sheet that has a column for each player, and finding those columns."""

import re
from collections.abc import Sequence

from companion.exchange.sheets.headings import COUNTS, headings_in
from companion.exchange.sheets.numbers import is_number, unwrap_cell
from companion.exchange.typed import normalise

_ABSENT = {"", "-", "--", "/", "x", "na", "abs", "absent", "absente", "dnp", "ー", "欠", "欠席"}
_NO_NAMES = (
    "no, n°, nr, num, number, numéro, id, year, année, month, mois, week, semaine, season, saison, "
    "duration, durée, length, minutes, mins, high score, top score, sum, somme, average, avg, "
    "moyenne, margin, diff, difference, écart, rating, player count, no of players, "
    "number of players, nb joueurs, nombre de joueurs, 番号, 年, 月, 人数, 時間, 平均, 最高, 差"
)
_NOT_PLAYERS = set(map(normalise, _NO_NAMES.split(", ")))
_OF_A_PLAYER = {"points", "rank", "round", *COUNTS}
_FEWEST = 2


def is_absent(cell: str) -> bool:
    """Return whether a score cell is blank or says that the player was absent."""
    return normalise(unwrap_cell(cell.strip())) in _ABSENT


def player_columns_in(header: Sequence[str], below: Sequence[Sequence[str]]) -> tuple[int, ...]:
    """Return the indexes of the columns that have a name above scores, or above nothing yet.

    The tuple is empty if `header` is not a header with a column for each player.
    """
    known = headings_in(header)
    if _OF_A_PLAYER & known.keys() - {"round"} or any(map(is_number, header)):
        return ()
    taken = {place for found in known.values() for _, place in found}
    named = [p for p, cell in enumerate(header) if _may_be_a_name(cell) and p not in taken]
    if len(named) < _FEWEST:
        return ()
    held = {p: [row[p] for row in below if p < len(row) and not is_absent(row[p])] for p in named}
    players = [p for p, cells in held.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    # "Ana points" or "Score 1" is a layout that we do not read.
    words = [word for p in players for word in re.findall(r"[^\W\d_]+", header[p])]
    if _OF_A_PLAYER & headings_in(words).keys() or sum(bool(held[p]) for p in players) < _FEWEST:
        return ()
    return tuple(players)


def unknown_headings(header: Sequence[str], players: Sequence[int]) -> list[str]:
    """Return the headings that are neither a known column nor a player's."""
    unknown = (cell for place, cell in enumerate(header) if place not in players)
    return [cell for cell in unknown if any(map(str.isalpha, cell)) and not headings_in([cell])]


def _may_be_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and normalise(cell) not in _NOT_PLAYERS

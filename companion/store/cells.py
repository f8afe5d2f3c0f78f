"""Cells under table/ mean the same in every game, and no game sees them."""

from collections.abc import Mapping

from companion.games.game import Cell, Value

ABANDONED = "table/abandoned"
DELETED = "table/deleted"
REMATCH = "table/rematch"
PLACE = "table/place"
NOTE = "table/note"

ENDED = "table/ended"
"""The table stopped early, and counts what it had scored."""

IGNORED = "table/ignored"
"""The game is kept, and counts for nothing."""

DAY = "table/day"
"""The corrected date, as 2026-03-14."""

TIME = "table/time"
"""The corrected time of day, as 20:15."""

LINKS = "table/links"
"""How often the host has renewed them."""

PHONE = "table/phone/"
"""Followed by a seat. Holds the device that last took it."""

PLAYERS = "table/players"
"""By seat, and by the names that they had at the time."""

GUESTS = "table/guests"
"""The seats that are never ranked."""

ORDER = "table/order"
"""The seats in playing order."""

OPTIONS = "table/options"

SETUP = (PLAYERS, GUESTS, ORDER, OPTIONS)
"""Entries change these like any cell. They are never empty: the table's rows hold them."""


def is_table_cell(cell: Cell) -> bool:
    return cell.startswith("table/")


def game_cells(cells: Mapping[Cell, Value]) -> dict[Cell, Value]:
    return {cell: value for cell, value in cells.items() if not is_table_cell(cell)}

"""The cells under table/, which mean the same in every game and are hidden from its rules."""

from collections.abc import Mapping

from companion.games.game import Cell, Value

ABANDONED = "table/abandoned"
DELETED = "table/deleted"
REMATCH = "table/rematch"
PLACE = "table/place"
NOTE = "table/note"

ENDED = "table/ended"
"""Set if the game was ended early. The scores so far still count."""

IGNORED = "table/ignored"
"""Set if the game stays in the history but is left out of the statistics."""

DAY = "table/day"
"""The corrected date, as 2026-03-14."""

TIME = "table/time"
"""The corrected time of day, as 20:15."""

LINKS = "table/links"
"""How many times the host has renewed the table's links."""

PHONE = "table/phone/"
"""A prefix, to be followed by a seat number. The cell holds the device that last took the seat."""

PLAYERS = "table/players"
"""The players' names in seat order, as they were at the time of the entry."""

GUESTS = "table/guests"
"""The seats that are never ranked."""

ORDER = "table/order"
"""The seats in playing order."""

OPTIONS = "table/options"

SETUP = (PLAYERS, GUESTS, ORDER, OPTIONS)
"""The setup cells.

Entries change them like any other, but their values are stored in the table's own rows, and are
never empty.
"""


def is_table_cell(cell: Cell) -> bool:
    return cell.startswith("table/")


def game_cells(cells: Mapping[Cell, Value]) -> dict[Cell, Value]:
    return {cell: value for cell, value in cells.items() if not is_table_cell(cell)}

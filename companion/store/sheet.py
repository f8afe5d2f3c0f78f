"""A table's cells, read through its game's rules."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from companion.games import GAMES
from companion.games.game import Cell, Standings, Value
from companion.store.models import Table

# Cells under table/ mean the same in every game, and no game sees them.
ABANDONED = "table/abandoned"
REMATCH = "table/rematch"
LINKS = "table/links"
"""How often the host has renewed them."""

PHONE = "table/phone/"
"""Followed by a seat. Holds the device that last took it."""


def is_table_cell(cell: Cell) -> bool:
    return cell.startswith("table/")


@dataclass(frozen=True)
class Sheet:
    state: Any
    standings: Standings
    shown: Mapping[Cell, Value]
    """What people see in each cell: what was entered, else what tracking filled in."""


def read_sheet(table: Table, cells: Mapping[Cell, Value] | None = None) -> Sheet:
    """The table as it stands, or as it would with these cells."""
    cells = table.cells if cells is None else cells
    return _replay(table.game, len(table.seating), json.dumps([table.options, cells]))


@lru_cache(maxsize=512)
def _replay(name: str, players: int, source: str) -> Sheet:
    """By content, so that nothing here can go stale. Each phone at a table reads the same."""
    game, (options, cells) = GAMES[name], json.loads(source)
    played = {cell: value for cell, value in cells.items() if not is_table_cell(cell)}
    state = game.replay(players, options, played)
    return Sheet(state, game.standings(state), {**game.filled_in(state), **cells})

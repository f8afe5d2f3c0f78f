"""A table's cells, read through its game's rules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from companion.games import RULES
from companion.games.game import Cell, Standings, Value
from companion.store.cells import ENDED, game_cells
from companion.store.db.models import Table

_LONG = 16_000


@dataclass(frozen=True)
class Sheet:
    state: Any
    standings: Standings
    shown: Mapping[Cell, Value]
    """What people see in each cell: what was entered, else what tracking filled in."""


def read_sheet(table: Table) -> Sheet:
    return replay(table.rules, table.order, table.options, table.cells)


def replay(
    rules: str, order: Sequence[int], options: Mapping[str, Value], cells: Mapping[Cell, Value]
) -> Sheet:
    """By content, so that nothing here can go stale. Each phone at a table reads the same."""
    source = json.dumps([order, options, cells])
    return (_replay_long if len(source) > _LONG else _replay_short)(rules, source)


def _replay(name: str, source: str) -> Sheet:
    game, (order, options, cells) = RULES[name], json.loads(source)
    state = game.replay(len(order), options, game_cells(cells), order, ENDED in cells)
    return Sheet(state, game.standings(state), {**game.filled_in(state), **cells})


# Fewer long games are kept: each version of one holds hundreds of moves.
_replay_short, _replay_long = lru_cache(512)(_replay), lru_cache(32)(_replay)

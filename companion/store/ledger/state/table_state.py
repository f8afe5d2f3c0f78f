"""Working out a table's state by applying its game's rules to its cells.

The caches here are keyed by the cells themselves or by a checkpoint's id, so they cannot go stale.
"""

import json
import threading
from collections import ChainMap
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache, cached

from companion.games import RULES
from companion.games.game import Cell, Standings, Value
from companion.store.cells import ENDED, game_cells
from companion.store.db.models import Table


@dataclass(frozen=True)
class TableState:
    game_state: Any
    standings: Standings
    shown: Mapping[Cell, Value]
    """What people see in each cell: what was entered, else what tracking filled in."""


_LONG_GAME_CELLS = 100

_checkpoint_states, _checkpoint_lock = LRUCache[Hashable, Any](64), threading.Lock()


def read_state(table: Table) -> TableState:
    """Return the table's current state."""
    is_long = table.checkpoint_id or len(table.recent_cells) > _LONG_GAME_CELLS
    return _read_long_game(table) if is_long else _read_short_game(table)


def state_at_checkpoint(table: Table) -> Any:
    """Return the game's state at the table's checkpoint, or its starting state if it has none."""
    return _read_checkpoint(table) if table.checkpoint_id else _replay_checkpoint(table)


def remember_checkpoint_state(table: Table, game_state: Any) -> None:
    """Cache the game's state at the table's new checkpoint, to save replaying the whole game."""
    with _checkpoint_lock:
        _checkpoint_states[_checkpoint_key(table)] = game_state


def _replay_checkpoint(table: Table) -> Any:
    order = table.order
    return RULES[table.rules].replay(len(order), table.options, table.earlier_cells, order)


def _apply_recent_cells(table: Table) -> TableState:
    rules, recent = RULES[table.rules], table.recent_cells
    game_state = rules.apply_cells(state_at_checkpoint(table), game_cells(recent), ENDED in recent)
    shown = ChainMap(recent, table.earlier_cells, dict(rules.tracked_cells(game_state)))
    return TableState(game_state, rules.standings(game_state), shown)


def _checkpoint_key(table: Table) -> Hashable:
    return table.rules, json.dumps([table.order, table.options]), table.checkpoint_id


def _state_key(table: Table) -> Hashable:
    return _checkpoint_key(table), json.dumps(table.recent_cells)


_read_checkpoint = cached(_checkpoint_states, _checkpoint_key, _checkpoint_lock)(_replay_checkpoint)
_read_short_game = cached(LRUCache(512), _state_key, threading.Lock())(_apply_recent_cells)
# Fewer states of long games are cached, because each one holds hundreds of moves.
_read_long_game = cached(LRUCache(32), _state_key, threading.Lock())(_apply_recent_cells)

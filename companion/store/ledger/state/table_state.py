"""A table's cells, read through its game's rules.

Whatever is remembered goes by content or by a checkpoint's id, so nothing here can go stale.
"""

import json
from collections import ChainMap
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.games import RULES
from companion.games.game import Cell, Standings, Value
from companion.store.cells import ENDED, game_cells
from companion.store.db.models import Table
from companion.store.latest import Latest

_LONG = 16_000


@dataclass(frozen=True)
class TableState:
    game_state: Any
    standings: Standings
    shown: Mapping[Cell, Value]
    """What people see in each cell: what was entered, else what tracking filled in."""


# Fewer long games are kept: each version of one holds hundreds of moves.
_short_states, _long_states, _checkpoints = (
    Latest[TableState](512),
    Latest[TableState](32),
    Latest[Any](64),
)


def read_state(table: Table) -> TableState:
    recent = json.dumps(table.recent_cells)
    states = _long_states if table.checkpoint_id or len(recent) > _LONG else _short_states
    return states.get((_start_of(table), recent), lambda: _go_on(table))


def state_at_checkpoint(table: Table, work_out: Callable[[], Any] | None = None) -> Any:
    """Or at the start, if it has none. `work_out` is a quicker way to it than a replay."""

    def replay() -> Any:
        rules, order = RULES[table.rules], table.order
        return rules.replay(len(order), table.options, table.earlier_cells, order)

    return (
        _checkpoints.get(_start_of(table), work_out or replay) if table.checkpoint_id else replay()
    )


def _start_of(table: Table) -> Hashable:
    return table.rules, json.dumps([table.order, table.options]), table.checkpoint_id


def _go_on(table: Table) -> TableState:
    rules, recent = RULES[table.rules], table.recent_cells
    state = rules.apply_cells(state_at_checkpoint(table), game_cells(recent), ENDED in recent)
    shown = ChainMap(recent, table.earlier_cells, dict(rules.filled_in(state)))
    return TableState(state, rules.standings(state), shown)

"""Writing a table's cells, so that an entry costs no more in a long game than in a short one."""

from collections.abc import Sequence

from sqlalchemy import delete

from companion.games import RULES
from companion.games.game import Cell, Change, Value, in_playing_order
from companion.store.cells import game_cells
from companion.store.db.models import Checkpoint, Table, checkpoint_cells
from companion.store.db.session import db
from companion.store.ledger.state.derived import with_changes
from companion.store.ledger.state.table_state import state_at_checkpoint
from companion.store.tokens import new_id

MOST_RECENT = 150
KEPT_RECENT = 50
"""So many can always be taken back without replaying the game from its start."""


def write_cells(table: Table, changes: Sequence[Change]) -> None:
    earlier = table.earlier_cells
    if any(now is None and cell in earlier for cell, _, now in changes):
        _make(table, {}, with_changes(earlier | table.recent_cells, changes))
        return
    table.set_derived(recent_cells=with_changes(table.recent_cells, changes))
    if len(table.recent_cells) > MOST_RECENT:
        _make(table, earlier, table.recent_cells)


def _make(table: Table, earlier: dict[Cell, Value], recent: dict[Cell, Value]) -> None:
    """`earlier` are the cells of the checkpoint so far, or none to begin afresh."""
    if not earlier:
        table.checkpoint_id = None
    before = state_at_checkpoint(table)
    moving = {cell: recent[cell] for cell in in_playing_order(game_cells(recent))[:-KEPT_RECENT]}
    checkpoint = Checkpoint(id=new_id(), table_id=table.id, cells=earlier | moving)
    db.session.execute(delete(Checkpoint).filter_by(table_id=table.id))
    db.session.add(checkpoint)
    table.checkpoint_id = checkpoint.id
    table.set_derived(recent_cells={cell: recent[cell] for cell in recent if cell not in moving})
    checkpoint_cells.get(checkpoint.id, lambda: checkpoint.cells)
    state_at_checkpoint(table, lambda: RULES[table.rules].apply_cells(before, moving))

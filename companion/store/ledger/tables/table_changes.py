"""The changes that somebody asks for, at this table or for its rematch."""

from dataclasses import dataclass, field

from companion.games import GAMES
from companion.games.game import Cell, Value
from companion.games.refusal import Refusal
from companion.store.cells import GUESTS, OPTIONS, ORDER, PLAYERS
from companion.store.db.models import Table
from companion.store.groups import players
from companion.store.ledger.state.table_state import read_state
from companion.store.names import check_seating


@dataclass(frozen=True)
class TableChanges:
    """Requested changes to a table's setup or its early end.

    Whatever is left out stays as it is.
    """

    players: list[str] | None = None
    guests: list[int] | None = None
    order: list[int] | None = None
    options: dict[str, Value] = field(default_factory=dict)
    """Only the options to change. A value of None removes that option."""

    ended: bool | None = None

    def setup_after(self, table: Table) -> dict[Cell, Value]:
        """Return the table's players, guests, order and options with these changes applied.

        Call this under the group's lock, since it adds any new players to the group.
        """
        names = self._names(table)
        seats, were_guests = range(len(names)), {table.names[seat] for seat in table.guests}
        guests = (
            [s for s in seats if names[s] in were_guests] if self.guests is None else self.guests
        )
        order = [seat for seat in table.order if seat in seats] + list(seats[len(table.seats) :])
        return {
            PLAYERS: names,
            GUESTS: sorted(set(guests)),
            ORDER: order if self.order is None else self.order,
            OPTIONS: self._options(table, len(names)),
        }

    def setup_of_next(self, table: Table) -> dict[Cell, Value]:
        """Return the players, guests, order and options for a rematch, with these changes applied.

        Options that only record finished rounds' settings are dropped, since a rematch has none.
        """
        setup = self.setup_after(table)
        return setup | {OPTIONS: GAMES[table.game].without_pins(setup[OPTIONS])}

    def _names(self, table: Table) -> list[str]:
        if self.players is None or self.players == table.names:
            return table.names
        if not table.result_only:
            GAMES[table.game].check_count(len(self.players))
            check_seating(self.players)
        elif len(self.players) != len(table.seats):
            raise Refusal("too_late_to_recount")
        return [player.name for player in players.find_or_add(table.group_id, self.players)]

    def _options(self, table: Table, players: int) -> dict[str, Value]:
        merged, game = table.options | self.options, GAMES[table.game]
        comparable = players == len(table.seats) and not table.result_only
        if self.options and comparable:
            merged = game.pin_past(read_state(table).game_state, merged)
        if not self.options or (comparable and game.same_options(players, merged, table.options)):
            return table.options
        return {name: value for name, value in merged.items() if value is not None}

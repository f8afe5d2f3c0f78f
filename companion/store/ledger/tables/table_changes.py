"""What somebody wants to be different, at this table or the next."""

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
    """Whatever is left out stays as it is."""

    players: list[str] | None = None
    guests: list[int] | None = None
    order: list[int] | None = None
    options: dict[str, Value] = field(default_factory=dict)
    """Only those to change. None takes one away."""

    ended: bool | None = None

    def setup_after(self, table: Table) -> dict[Cell, Value]:
        """Under the lock, since it adds the players whom the group does not know."""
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
        """Return the same for the table's next game, which has no finished rounds to keep."""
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
        return [player.name for player in players.seat(table.group_id, self.players)]

    def _options(self, table: Table, players: int) -> dict[str, Value]:
        merged, game = table.options | self.options, GAMES[table.game]
        comparable = players == len(table.seats) and not table.result_only
        if self.options and comparable:
            merged = game.pin_past(read_state(table).game_state, merged)
        if not self.options or (comparable and game.same_options(players, merged, table.options)):
            return table.options
        return {name: value for name, value in merged.items() if value is not None}

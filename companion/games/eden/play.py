"""A table's game, from the opening roll to the winner."""

from typing import NamedTuple

from companion.games.eden.moves import Do, Move
from companion.games.eden.options import Options
from companion.games.eden.race import Race
from companion.games.game import Standings, rank
from companion.games.refusal import Refusal


class Opening(NamedTuple):
    """The opening rolls, which decide who starts."""

    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()
    tied_on: int | None = None
    """The roll on which these contenders tied, if they are rolling again."""

    first: int | None = None

    @property
    def turn(self) -> int:
        return self.contenders[len(self.rolls)]

    @property
    def by_seat(self) -> dict[int, int]:
        return dict(zip(self.contenders, self.rolls, strict=False))

    def roll(self, roll: int) -> "Opening":
        """Record the next player's roll for who goes first, and return the new state.

        After the last roll the highest starts, or those who tied for it roll again.
        """
        rolled = self._replace(rolls=(*self.rolls, roll))
        if len(rolled.rolls) < len(self.contenders):
            return rolled
        best = max(rolled.rolls)
        leaders = tuple(seat for seat, theirs in rolled.by_seat.items() if theirs == best)
        if len(leaders) > 1:
            return Opening(leaders, tied_on=best)
        return rolled._replace(first=leaders[0])


class Play(NamedTuple):
    """The state of a table's game of Éden.

    It keeps only the latest move, so that replaying a long game takes linear time.
    """

    options: Options
    opening: Opening
    race: Race
    moves: int = 0
    rolls: int = 0
    latest: Move | None = None
    before: Race | None = None
    """The race as it stood before the latest move."""

    result: tuple[int, ...] | None = None
    """How many tokens each seat got home, if the table typed that. It overrides the board."""

    was_cut_short: bool = False

    @property
    def players(self) -> int:
        return len(self.race.arms)

    @property
    def pot(self) -> int:
        return self.options.stake * self.players

    @property
    def started(self) -> bool:
        return self.opening.first is not None

    @property
    def finished(self) -> bool:
        return self.result is not None or self.race.winner is not None or self.was_cut_short

    @property
    def turn(self) -> int:
        return self.race.turn if self.started else self.opening.turn

    @property
    def rolled(self) -> int | None:
        """The roll for which a token has yet to be chosen, if any."""
        return self.latest.roll if self.latest and self.latest.do is Do.ROLL else None

    @property
    def standings(self) -> Standings:
        home = self.result or self.race.home
        ranks = rank([(count,) for count in home])
        return Standings(home, ranks, self.finished, self.was_cut_short)

    def in_order(self, order: tuple[int, ...]) -> "Play":
        """Return this starting state with the seats taking their turns in `order`."""
        arms = tuple(self.race.arms[order.index(seat)] for seat in range(self.players))
        return self._replace(opening=Opening(order), race=self.race._replace(arms=arms))

    def cut_short(self) -> "Play":
        """Return the game ended early. Refuse if it is unfinished and no token is home."""
        if self.finished:
            return self
        if not any(self.race.home):
            raise Refusal("nothing_scored")
        return self._replace(was_cut_short=True)

    def choices(self, roll: int) -> list[Move]:
        """Return every move that the seat on turn may make with this roll."""
        return [Move(Do.MOVE, self.turn, roll, step) for step in self.race.movable(roll)]

    def move_for(self, roll: int) -> Move:
        """Return the move to record for this die roll.

        It is the whole turn if one token or none can move, and only the roll if the player must
        choose a token.
        """
        if not self.started:
            return Move(Do.OPEN, self.turn, roll)
        choices = self.choices(roll)
        if len(choices) == 1:
            return choices[0]
        return Move(Do.ROLL if choices else Do.LOSE, self.turn, roll)

    def make(self, move: Move) -> "Play":
        """Return the game after this move. Refuse a move that is illegal or out of turn."""
        if self.finished:
            raise Refusal("eden_over")
        opening, race, rolled = self.opening, self.race, self.rolled
        due = move.seat == self.turn and (move.do is Do.OPEN) != self.started
        if not due or (rolled and (move.do, move.roll) != (Do.MOVE, rolled)):
            raise Refusal("eden_out_of_turn")
        if move.do is Do.OPEN:
            opening = opening.roll(move.roll)
            race = race._replace(turn=opening.first or 0)
        elif move.do is not Do.ROLL:
            race = race.play(move.roll, move.step)
        elif len(race.movable(move.roll)) < 2:
            raise Refusal("eden_out_of_turn")
        rolls = self.rolls if rolled else self.rolls + 1
        return Play(self.options, opening, race, self.moves + 1, rolls, move, self.race)

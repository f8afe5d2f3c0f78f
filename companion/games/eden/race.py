"""Where the tokens stand, and how they may move."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.eden.board import EDEN, OPENS_PRISON, PRISON, arms_for, convert_step, is_white
from companion.games.eden.options import Options
from companion.games.refusal import Refusal


class Race(NamedTuple):
    """The tokens and whose turn it is.

    A token is identified by its step, since a seat's tokens on one step are interchangeable.
    """

    arms: tuple[int, ...]
    tokens: tuple[tuple[int, ...], ...]
    """The steps on which each seat's tokens stand."""

    turn: int
    any_roll: bool = False
    winner: int | None = None

    @property
    def home(self) -> tuple[int, ...]:
        """How many tokens each seat has in Eden."""
        return tuple(steps.count(EDEN) for steps in self.tokens)

    def movable(self, roll: int) -> list[int]:
        """Return the positions of the current player's tokens that can move with this roll."""
        return [step for step in self._running() if not self.why_not(step, roll)]

    def blocked_tokens(self, roll: int) -> dict[int, Refusal]:
        """Return why each blocked token of the seat on turn cannot use this roll, by step."""
        return {step: why for step in self._running() if (why := self.why_not(step, roll))}

    def why_not(self, step: int, roll: int) -> Refusal | None:
        """Return why the token on `step` cannot move by `roll`, or None if it can."""
        if step == EDEN or step not in self.tokens[self.turn]:
            return Refusal("eden_no_token", seat=self.turn, step=step)
        if step == PRISON and roll != OPENS_PRISON and not self.any_roll:
            return Refusal("eden_needs_six")
        if (goal := step + roll) > EDEN:
            return Refusal("eden_overshoots")
        met = sorted(self._between(step, goal))
        passed = []
        for at, seat in met:
            if met.count((at, seat)) > 1:
                return Refusal("eden_barrier", seat=seat)
            if at == goal:
                continue
            if seat == self.turn:
                return Refusal("eden_passes_own")
            if seat in passed:
                return Refusal("eden_passes_two", seat=seat)
            passed.append(seat)
        return None

    def seat_at(self, goal: int) -> int | None:
        """Return the seat whose token is on square `goal`, as the current player counts, or None.

        Tokens that have reached Eden, the finish, are ignored.
        """
        return next((seat for _, seat in self._between(goal - 1, goal)), None)

    def play(self, roll: int, step: int | None) -> "Race":
        """Return the race after moving the token on `step`, or losing the roll if it is None."""
        if self.winner is not None:
            raise Refusal("eden_over")
        onward = min((arm for arm in self.arms if arm > self.arms[self.turn]), default=0)
        following = self.arms.index(onward)
        if step is None:
            if self.movable(roll):
                raise Refusal("eden_must_move", seat=self.turn, roll=roll)
            return Race(self.arms, self.tokens, following, self.any_roll)
        if refusal := self.why_not(step, roll):
            raise refusal
        tokens, goal = list(self.tokens), step + roll
        if (met := self.seat_at(goal)) is not None and met != self.turn:
            theirs = convert_step(self.arms[met], self.arms[self.turn], goal)
            tokens[met] = _moved(tokens[met], theirs, PRISON)
        tokens[self.turn] = _moved(tokens[self.turn], step, goal)
        winner = self.turn if min(tokens[self.turn]) == EDEN else None
        return Race(self.arms, tuple(tokens), following, self.any_roll, winner)

    def _running(self) -> list[int]:
        """Return the steps of the tokens that the seat on turn has yet to bring home."""
        return sorted(set(self.tokens[self.turn]) - {EDEN})

    def _between(self, start: int, goal: int) -> Iterator[tuple[int, int]]:
        """Yield the step and seat of each token after `start` and up to `goal`.

        Steps are counted from the prison of the seat on turn.
        """
        own_arm = self.arms[self.turn]
        for seat, steps in enumerate(self.tokens):
            for step in steps:
                if is_white(step):
                    step = convert_step(own_arm, self.arms[seat], step)
                elif seat != self.turn or step == EDEN:
                    continue
                if start < step <= goal:
                    yield step, seat


def new_race(players: int, options: Options, first: int = 0) -> Race:
    """Return a new race, with every token in prison and seat `first` on turn."""
    return Race(arms_for(players), ((PRISON,) * options.tokens,) * players, first, options.any_roll)


def _moved(steps: tuple[int, ...], start: int, goal: int) -> tuple[int, ...]:
    """Return `steps` with one token moved from `start` to `goal`."""
    index = steps.index(start)
    return (*steps[:index], goal, *steps[index + 1 :])

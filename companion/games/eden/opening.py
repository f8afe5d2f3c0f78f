"""The opening roll: the highest starts, and equals roll again."""

from typing import NamedTuple


class Opening(NamedTuple):
    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()
    tied_on: int | None = None
    """What these contenders all rolled, if they are rolling again."""

    first: int | None = None

    @property
    def turn(self) -> int:
        return self.contenders[len(self.rolls)]

    @property
    def by_seat(self) -> dict[int, int]:
        return dict(zip(self.contenders, self.rolls, strict=False))

    def roll(self, roll: int) -> "Opening":
        rolled = self._replace(rolls=(*self.rolls, roll))
        if len(rolled.rolls) < len(self.contenders):
            return rolled
        best = max(rolled.rolls)
        leaders = tuple(seat for seat, theirs in rolled.by_seat.items() if theirs == best)
        if len(leaders) > 1:
            return Opening(leaders, tied_on=best)
        return rolled._replace(first=leaders[0])

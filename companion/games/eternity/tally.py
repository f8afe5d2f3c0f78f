"""One player's tricks and trees for a round, and what they score."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.eternity.cards import BEST_PLEDGE


class Tally(NamedTuple):
    tricks: int
    trees: int
    """The number of tree tokens taken, whether planted or not."""

    @property
    def planted(self) -> int:
        return min(self.tricks, self.trees)

    @property
    def unplanted(self) -> int:
        return self.trees - self.planted

    @property
    def harmony(self) -> bool:
        return self.trees == self.tricks

    @property
    def verdict(self) -> str:
        """Whether the player has as many trees as tricks ("harmony"), "too_much" or "too_little".

        These words are stored with each result.
        """
        if self.harmony:
            return "harmony"
        return "too_much" if self.unplanted else "too_little"

    @property
    def fewest_pledges(self) -> int:
        """The fewest cards that must be pledged (laid aside) to earn this many trees."""
        return -(-self.trees // BEST_PLEDGE)

    def score(self, bonus: int) -> int:
        if self.harmony:
            return self.trees + bonus
        return 0 if self.unplanted else self.trees


def keep_best(scores: Sequence[int]) -> tuple[int, ...]:
    """Return the scores with all but the best set to 0, as in a game played to a target score."""
    return tuple(score if score == max(scores) else 0 for score in scores)

"""A round followed trick by trick: who pledged what, and who won."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.games.eternity.board import Board
from companion.games.eternity.cards import CARDS_PER_TREE_COUNT, Suit
from companion.games.eternity.deal import Deal
from companion.games.eternity.tally import Tally
from companion.games.refusal import Refusal


class Pledge(NamedTuple):
    seat: int
    suit: Suit
    trees: int


class Trick(NamedTuple):
    pledges: tuple[Pledge, ...]
    winner: int


@dataclass(frozen=True)
class Tricks:
    deal: Deal
    first_leader: int
    played: tuple[Trick, ...] = ()
    pledges: tuple[Pledge, ...] = ()
    """The pledges of the trick in play."""

    @property
    def over(self) -> bool:
        return len(self.played) == self.deal.tricks

    @property
    def number(self) -> int:
        """The number of the trick in play, from 1."""
        return len(self.played) + 1

    @property
    def leader(self) -> int:
        return self.played[-1].winner if self.played else self.first_leader

    @property
    def all_pledges(self) -> list[Pledge]:
        return [pledge for trick in self.played for pledge in trick.pledges] + list(self.pledges)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        pledges = self.all_pledges
        return tuple(
            Tally(
                tricks=sum(trick.winner == seat for trick in self.played),
                trees=sum(pledge.trees for pledge in pledges if pledge.seat == seat),
            )
            for seat in range(self.deal.players)
        )

    @property
    def may_pledge(self) -> list[int]:
        return [seat for seat in range(self.deal.players) if not self.why_not_pledge(seat)]

    def why_not_pledge(self, seat: int) -> Refusal | None:
        """Return why the seat may not pledge in this trick, or None if it may."""
        if len(self.pledges) == self.deal.pledges_per_trick:
            return Refusal("pledge_limit", most=self.deal.pledges_per_trick)
        if seat == self.leader and not self.deal.plays_twice:
            return Refusal("leader_pledges", seat=seat)
        if self._has_pledged(seat):
            return Refusal("pledges_twice", seat=seat)
        return None

    def why_not_win(self, seat: int) -> Refusal | None:
        """Return why the seat cannot win this trick, or None if it can."""
        if self._has_pledged(seat) and not self.deal.plays_twice:
            return Refusal("pledger_wins", seat=seat)
        return None

    def pledge(self, pledge: Pledge) -> Self:
        self.deal.check_seat(pledge.seat)
        if refusal := self.why_not_pledge(pledge.seat):
            raise refusal
        alike = [p for p in self.all_pledges if (p.suit, p.trees) == (pledge.suit, pledge.trees)]
        if len(alike) == CARDS_PER_TREE_COUNT[pledge.trees]:
            raise Refusal("no_such_card", suit=pledge.suit, trees=pledge.trees)
        return replace(self, pledges=(*self.pledges, pledge))

    def win(self, seat: int) -> Self:
        self.deal.check_seat(seat)
        if refusal := self.why_not_win(seat):
            raise refusal
        return replace(self, played=(*self.played, Trick(self.pledges, seat)), pledges=())

    def placed(self, board: Board) -> Board:
        """Return the board with this trick's pledges added, as it will be once the trick is won."""
        return board.add(*(pledge.suit for pledge in self.pledges))

    def _has_pledged(self, seat: int) -> bool:
        return any(pledge.seat == seat for pledge in self.pledges)

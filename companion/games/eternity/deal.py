"""The deal: the numbers of cards, tricks and pledges for each number of players."""

from dataclasses import dataclass

from companion.games.eternity.cards import BEST_PLEDGE, DECK
from companion.games.refusal import Refusal

STARTING_CARDS = 2
TOKENS_IN_THE_BOX = 18


@dataclass(frozen=True)
class Deal:
    players: int
    cards_each: int
    tricks: int
    pledges_per_trick: int
    order: tuple[int, ...] = ()
    """The seats in clockwise order. It is empty if they sit by number."""

    @property
    def plays_twice(self) -> bool:
        """Whether each seat lays two cards in a trick, as in the two-player game.

        Even the trick's leader or winner may then pledge.
        """
        return self.players == 2

    @property
    def cards_per_trick(self) -> int:
        """The number of cards laid in each trick, including pledged ones."""
        return self.players * self.cards_each // self.tricks

    @property
    def cards_aside(self) -> int:
        return len(DECK) - self.players * self.cards_each - STARTING_CARDS

    @property
    def most_pledges(self) -> int:
        return self.tricks * self.pledges_per_trick

    @property
    def most_trees_each(self) -> int:
        return self.tricks * BEST_PLEDGE

    def aside_face_up(self, trick: int) -> int:
        """Return how many of the cards aside lie face up in this trick.

        Two players turn up another pair of the neutral pile before each trick after the first.
        """
        if self.plays_twice:
            return min((trick - 1) * STARTING_CARDS, self.cards_aside)
        return self.cards_aside

    def turn_order(self, leader: int) -> tuple[int, ...]:
        """Return the seat that lays each card of a trick led by `leader`."""
        seats = self.order or tuple(range(self.players))
        clockwise = seats[seats.index(leader) :] + seats[: seats.index(leader)]
        return clockwise + clockwise[::-1] if self.plays_twice else clockwise

    def check_seat(self, seat: int) -> None:
        if seat not in range(self.players):
            raise Refusal("no_such_seat", number=seat, last=self.players - 1)


DEALS = {
    2: Deal(players=2, cards_each=14, tricks=7, pledges_per_trick=1),
    3: Deal(players=3, cards_each=10, tricks=10, pledges_per_trick=1),
    4: Deal(players=4, cards_each=10, tricks=10, pledges_per_trick=1),
    5: Deal(players=5, cards_each=8, tricks=8, pledges_per_trick=2),
}


def deal_for(players: int) -> Deal:
    if players not in DEALS:
        raise Refusal("player_count", fewest=min(DEALS), most=max(DEALS))
    return DEALS[players]

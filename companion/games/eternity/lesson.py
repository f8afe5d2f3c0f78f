"""The example trick and round that are shown to a newcomer."""

from companion.games.eternity.cards import Card, Suit
from companion.games.eternity.following import Play, TrickCards
from companion.games.eternity.tally import Tally

NAMES = ("Ana", "Ben", "Cleo", "Dev")
TRICK = TrickCards(
    number=1,
    trump=Suit.SKY,
    plays=(
        Play(0, Card(Suit.SEA, 9)),
        Play(1, Card(Suit.SEA, 12)),
        Play(2, Card(Suit.EARTH, 11), pledge=True),
        Play(3, Card(Suit.SKY, 3)),
    ),
)
TALLIES = (Tally(4, 4), Tally(3, 2), Tally(2, 3), Tally(1, 1))

"""A round that one person plays against bots."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Self

from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.following import Play, TrickCards
from companion.referee.eternity.bots import BOTS
from companion.referee.eternity.review import Choice
from companion.referee.eternity.round import Round, deal, table_of

YOU = 0
"""The person's seat."""

LEVELS = {"easy": "steady", "strong": "coach"}
"""The bot that fills the other seats at each level."""


class Stop(NamedTuple):
    """A point at which the round waits: for the person's play, or to show a finished trick."""

    round: Round
    trick: int

    @property
    def table(self) -> CardPlay:
        return table_of(self.round)

    @property
    def trick_is_over(self) -> bool:
        return self.trick < self.table.tricks.number

    @property
    def laid(self) -> TrickCards:
        """The trick that is on show."""
        return self.table.past[-1] if self.trick_is_over else self.table.trick


@dataclass(frozen=True)
class Practice:
    level: str
    deal_number: int
    rounds: tuple[Round, ...]
    """The round before its first card, and after each card since."""

    trick: int = 1
    """The number of the trick on show. One more than the last stands for the score."""

    @classmethod
    def start(cls, players: int, level: str, deal_number: int) -> Self:
        """Deal the round that has this number. The number also decides who leads."""
        return cls(level, deal_number, (deal(players, deal_number, leader=deal_number % players),))

    @property
    def now(self) -> Stop:
        return Stop(self.rounds[-1], self.trick)

    @property
    def plays(self) -> list[Play]:
        return self.now.table.plays

    @property
    def finished(self) -> bool:
        """Whether the person has moved on from the last trick."""
        return self.now.round.over and not self.now.trick_is_over

    @property
    def waits_for_bots(self) -> bool:
        return not (self.now.round.over or self.now.trick_is_over or self.now.round.turn == YOU)

    @property
    def stops(self) -> list[Stop]:
        """Every stop so far, ending with the present one."""
        stops = []
        for round in self.rounds:
            table = table_of(round)
            if table.past and not table.on_table:
                stops.append(Stop(round, len(table.past)))
            if round.turn == YOU and not round.over and table.tricks.number <= self.trick:
                stops.append(Stop(round, table.tricks.number))
        return stops

    @property
    def choices(self) -> list[Choice]:
        """Each play that the person has made, with what they could see at the time."""
        made = zip(self.rounds, self.plays, strict=False)
        return [Choice(round.view(), play) for round, play in made if play.seat == YOU]

    def after(self, plays: Iterable[Play]) -> Self:
        """Return the practice after these plays, or refuse an illegal one."""
        rounds = list(self.rounds)
        for play in plays:
            rounds.append(rounds[-1].play(play))
        return replace(self, rounds=tuple(rounds))

    def before(self, play: Play) -> Self:
        """Return the practice as it stood just before this play was made."""
        rounds = self.rounds[: self.plays.index(play) + 1]
        return replace(self, rounds=rounds, trick=table_of(rounds[-1]).tricks.number)

    def taken_back(self) -> Self | None:
        """Return the practice before the person's latest play, or None if they have made none."""
        own = [play for play in self.plays if play.seat == YOU]
        return self.before(own[-1]) if own else None


def bot_plays(stop: Stop, level: str) -> list[Play]:
    """Return what the bots play until it is the person's turn or the trick is over.

    They always answer the same position in the same way, so that a reload changes nothing.
    """
    bot, plays = BOTS[LEVELS[level]], []
    while not stop.trick_is_over and stop.round.turn != YOU:
        plays.append(bot(stop.round.view(), Random(len(stop.table.plays))))
        stop = stop._replace(round=stop.round.play(plays[-1]))
    return plays

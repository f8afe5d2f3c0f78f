"""A whole game: its rounds, their points, who deals and who wins."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Literal, Self

from companion.games.eternity.board import Board
from companion.games.eternity.deal import Deal
from companion.games.eternity.options import DealerRule, Options
from companion.games.eternity.round import Round
from companion.games.eternity.tracking import Tracking
from companion.games.game import ScoredRound, Standings, rank
from companion.games.refusal import Refusal

MOST_ROUNDS = 1000
"""The limit on a pad's rounds. It is our own, and a table that reaches it can end early."""


@dataclass(frozen=True)
class Pad:
    deal: Deal
    options: Options
    rounds: tuple[Round, ...] = ()
    cut_after: int | None = None
    """The last round that counts, if the table stopped early."""

    def round(self, number: int) -> Round:
        """Return round `number`, which is blank if nothing was entered for it."""
        if 1 <= number <= len(self.rounds):
            return self.rounds[number - 1]
        return _blank_round(self.deal, self.options, number)

    def with_round(self, round: Round) -> Self:
        """Return the pad with this round in its place, after blank rounds for any gap."""
        gap = slice(len(self.rounds), round.number - 1)
        blanks = _blank_rounds(self.deal, self.options)[gap] if gap.start < gap.stop else ()
        before, after = self.rounds[: round.number - 1], self.rounds[round.number :]
        return replace(self, rounds=(*before, *blanks, round, *after))

    def recorded(self, round: Round) -> tuple[int, ...] | None:
        """Return a scored round's points, even if the game ended before that round."""
        return round.scored.points if round.scored else None

    def points(self, round: Round) -> tuple[int, ...] | None:
        """Return a round's points, or None if it is unscored or comes after the game's end."""
        return self.recorded(round) if self.counts(round.number) else None

    def has_column(self, number: int) -> bool:
        """Return whether round `number` belongs on the sheet: it counts, or it was entered."""
        return self.counts(number) or number <= len(self.rounds)

    def counts(self, number: int) -> bool:
        """Return whether round `number` counts, because the game does not end before it."""
        return self.last_round is None or number <= self.last_round

    @cached_property
    def last_round(self) -> int | None:
        """The round that ends the game, once that is known."""
        if self.cut_after:
            return self.cut_after
        if self.options.target is None:
            return len(self.options.bonuses)
        scored = [round.scored for round in self.rounds if round.scored]
        by_seat = zip(*(round.points for round in scored), strict=True)
        short_of_it = (bisect_left(list(accumulate(each)), self.options.target) for each in by_seat)
        before = min(short_of_it, default=0)
        return scored[before].number if before < len(scored) else None

    @cached_property
    def open_round(self) -> Round | None:
        """The round to enter or correct next, or None when the game is over."""
        if self.cut_after:
            return None
        counted = self.rounds[: self.last_round]
        if unfilled := next((round for round in counted if not round.written), None):
            return unfilled
        if counted and counted[-1].problem:
            return counted[-1]
        if self.counts(len(counted) + 1):
            return self.round(min(len(counted) + 1, MOST_ROUNDS))
        return next((round for round in counted if round.problem), None)

    @cached_property
    def columns(self) -> tuple[Round, ...]:
        """Every round entered, and the blank ones that are sure to be played."""
        to_come = self.last_round or (self.open_round.number if self.open_round else 0)
        return (*self.rounds, *map(self.round, range(len(self.rounds) + 1, to_come + 1)))

    @cached_property
    def scored_rounds(self) -> tuple[ScoredRound, ...]:
        return tuple(round.scored for round in self.rounds[: self.last_round] if round.scored)

    @property
    def totals(self) -> tuple[int, ...]:
        points = (round.points for round in self.scored_rounds)
        return tuple(map(sum, zip((0,) * self.deal.players, *points, strict=True)))

    @cached_property
    def standings(self) -> Standings:
        totals, finished = self.totals, self.open_round is None
        breaks_ties = finished and self.options.classic
        last = self.scored_rounds[-1].points if breaks_ties else (0,) * len(totals)
        ranks = rank(list(zip(totals, last, strict=True)))
        return Standings(totals, ranks, finished, cut_short=bool(self.cut_after))

    def cut_short(self) -> Self:
        """Return the pad ended after its last scored round. Refuse if no round is scored."""
        if self.standings.finished:
            return self
        if not self.scored_rounds:
            raise Refusal("nothing_scored")
        return replace(self, cut_after=self.scored_rounds[-1].number)

    @property
    def has_begun(self) -> bool:
        """Whether anything is recorded for a seat. Cards on the trump board belong to no seat."""
        return any(
            r.entered or r.on_paper or r.tracking.tricks or r.last_trick is not None
            for r in self.rounds
        )

    @property
    def tie_break(self) -> Literal["last_round", "shared"] | None:
        totals, winners = self.totals, self.standings.winners
        if len(winners) > 1:
            return "shared"
        return "last_round" if winners and totals.count(max(totals)) > 1 else None

    def dealers(self, number: int) -> tuple[int, ...]:
        """Return who deals and leads round `number`.

        That is one seat, several tied seats to choose from, or none if it is unknown.
        """
        if (leader := self.round(number).leader) is not None:
            return (leader,)
        if number == 1:
            return ()
        before = self.round(number - 1)
        if self.options.dealer is DealerRule.LAST_TRICK:
            return () if before.last_trick is None else (before.last_trick,)
        scores = before.scores if before.settled else ()
        return tuple(seat for seat, score in enumerate(scores) if score == min(scores))

    @property
    def is_full(self) -> bool:
        return self.round(MOST_ROUNDS).written

    @property
    def most_rounds(self) -> int:
        return len(self.options.bonuses) if self.options.classic else MOST_ROUNDS

    def why_not_write(self, number: int) -> Refusal | None:
        """Return why round `number` may not be written now, or None if it may."""
        if number < 1:
            return Refusal("no_such_round", round=number)
        if not self.counts(number):
            return Refusal("game_ended", round=self.last_round)
        if number > MOST_ROUNDS:
            return Refusal("too_many_rounds", most=MOST_ROUNDS)
        if number > 1 and not self.round(number - 1).written:
            return Refusal("round_not_open", round=number, before=number - 1)
        return None


def _blank_round(deal: Deal, options: Options, number: int) -> Round:
    tracking = Tracking(deal, Board(options.tiles_in(number)))
    return Round(number, deal, options, tracking, typed=(None,) * deal.players)


@lru_cache(maxsize=8)
def _blank_rounds(deal: Deal, options: Options) -> tuple[Round, ...]:
    return tuple(_blank_round(deal, options, number) for number in range(1, MOST_ROUNDS + 1))

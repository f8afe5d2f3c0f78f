"""A whole game: its rounds, their points, who deals and who wins."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import add
from typing import Literal, Self

from companion.games.eternity.board import Board
from companion.games.eternity.deal import Deal
from companion.games.eternity.options import CLASSIC_BONUSES, DealerRule, Options
from companion.games.eternity.round import Round
from companion.games.eternity.tally import keep_best
from companion.games.eternity.tracking import Tracking
from companion.games.game import ScoredRound, Standings, rank
from companion.games.refusal import Refusal

MOST_ROUNDS = 1000
"""Not a rule of the game. Every read replays the whole pad, so it must have an end."""


@dataclass(frozen=True)
class Pad:
    deal: Deal
    options: Options
    rounds: tuple[Round, ...] = ()
    cut_after: int | None = None
    """The last round that counts, if the table stopped early."""

    def round(self, number: int) -> Round:
        """That round, blank if nothing was entered for it."""
        if 1 <= number <= len(self.rounds):
            return self.rounds[number - 1]
        tracking = Tracking(self.deal, Board(self.options.tiles))
        return Round(number, self.deal, tracking, typed=(None,) * self.deal.players)

    def with_round(self, round: Round) -> Self:
        blanks = map(self.round, range(len(self.rounds) + 1, round.number))
        before, after = self.rounds[: round.number - 1], self.rounds[round.number :]
        return replace(self, rounds=(*before, *blanks, round, *after))

    def scores(self, round: Round) -> tuple[int, ...]:
        """What each tally is worth, before first past the post drops all but the best."""
        if round.on_paper:
            return round.paper_points
        return tuple(tally.score(self.options.bonus(round.number)) for tally in round.entered)

    def recorded(self, round: Round) -> tuple[int, ...] | None:
        """Its points, even if the game ended before it."""
        if not round.settled:
            return None
        return self.scores(round) if self.options.classic else keep_best(self.scores(round))

    def points(self, round: Round) -> tuple[int, ...] | None:
        return self.recorded(round) if self.counts(round.number) else None

    def has_column(self, number: int) -> bool:
        return self.counts(number) or number <= len(self.rounds)

    def counts(self, number: int) -> bool:
        return self.last_round is None or number <= self.last_round

    @cached_property
    def last_round(self) -> int | None:
        """The round that ends the game, once that is known."""
        if self.cut_after:
            return self.cut_after
        if self.options.target is None:
            return len(CLASSIC_BONUSES)
        totals = [0] * self.deal.players
        for round in self.rounds:
            if points := self.recorded(round):
                totals = list(map(add, totals, points))
            if max(totals) >= self.options.target:
                return round.number
        return None

    @cached_property
    def open_round(self) -> Round | None:
        """The round that needs the table's attention, or None when the game is over."""
        if self.cut_after:
            return None
        counted = self.rounds[: self.last_round]
        if unfilled := next((round for round in counted if not round.written), None):
            return unfilled
        if counted and counted[-1].problem:
            return counted[-1]
        if self.counts(len(counted) + 1):
            return self.round(len(counted) + 1)
        return next((round for round in counted if round.problem), None)

    @cached_property
    def columns(self) -> tuple[Round, ...]:
        """Every round entered, and the blank ones that are sure to be played."""
        to_come = self.last_round or (self.open_round.number if self.open_round else 0)
        return tuple(map(self.round, range(1, max(len(self.rounds), to_come) + 1)))

    @cached_property
    def scored_rounds(self) -> tuple[ScoredRound, ...]:
        return tuple(
            ScoredRound(round.number, points, round.verdicts)
            for round in self.rounds
            if (points := self.points(round))
        )

    @property
    def totals(self) -> tuple[int, ...]:
        seats = range(self.deal.players)
        return tuple(sum(round.points[seat] for round in self.scored_rounds) for seat in seats)

    @cached_property
    def standings(self) -> Standings:
        totals, finished = self.totals, self.open_round is None
        breaks_ties = finished and self.options.classic
        last = self.scored_rounds[-1].points if breaks_ties else (0,) * len(totals)
        ranks = rank(list(zip(totals, last, strict=True)))
        return Standings(totals, ranks, finished, cut_short=bool(self.cut_after))

    def cut_short(self) -> Self:
        if self.standings.finished:
            return self
        if not self.scored_rounds:
            raise Refusal("nothing_scored")
        return replace(self, cut_after=self.scored_rounds[-1].number)

    @property
    def has_begun(self) -> bool:
        """Cards on the trump board are nobody's."""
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
        """Who deals and leads: one seat, the equals to choose from, or none if unknown."""
        if (leader := self.round(number).leader) is not None:
            return (leader,)
        if number == 1:
            return ()
        before = self.round(number - 1)
        if self.options.dealer is DealerRule.LAST_TRICK:
            return () if before.last_trick is None else (before.last_trick,)
        scores = self.scores(before) if before.settled else ()
        return tuple(seat for seat, score in enumerate(scores) if score == min(scores))

    @property
    def most_rounds(self) -> int:
        return len(CLASSIC_BONUSES) if self.options.classic else MOST_ROUNDS

    def why_not_write(self, number: int) -> Refusal | None:
        if number < 1:
            return Refusal("no_such_round", round=number)
        if not self.counts(number):
            return Refusal("game_ended", round=self.last_round)
        if number > MOST_ROUNDS:
            return Refusal("too_many_rounds", most=MOST_ROUNDS)
        if number > 1 and not self.round(number - 1).written:
            return Refusal("round_not_open", round=number, before=number - 1)
        return None

"""One round of a game, which is one column of the sheet."""

from dataclasses import dataclass
from functools import cached_property

from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import Card
from companion.games.eternity.deal import TOKENS_IN_THE_BOX, Deal
from companion.games.eternity.faults import ImpossibleTrees, find_fault
from companion.games.eternity.options import Options
from companion.games.eternity.tally import Tally, keep_best
from companion.games.eternity.tracking import Tracking
from companion.games.game import ScoredRound
from companion.games.refusal import Refusal


@dataclass(frozen=True)
class Round:
    number: int
    deal: Deal
    options: Options
    tracking: Tracking
    typed: tuple[Tally | None, ...]
    typed_last_trick: int | None = None
    excused: tuple[Tally, ...] = ()
    """The tallies that were recorded anyway. Different impossible tallies are a problem again."""

    typed_before_tracking: tuple[Tally | None, ...] = ()
    """The tallies typed before tracking contradicted them, kept until the table has chosen."""

    paper_points: tuple[int, ...] = ()
    """Each seat's points, from an old score sheet that has no tricks or trees."""

    @cached_property
    def tallies(self) -> tuple[Tally | None, ...]:
        """Each seat's tricks and trees: as typed, or else as counted from the recorded moves."""
        if not self.tracking.completed:
            return self.typed
        pairs = zip(self.typed, self.tracking.completed.tallies, strict=True)
        return tuple(typed or tracked for typed, tracked in pairs)

    @property
    def disputed(self) -> dict[int, Tally]:
        """The tricks and trees counted from the moves, for each seat that typed other numbers."""
        if not (self.typed_before_tracking and self.tracking.completed):
            return {}
        return {
            seat: tracked
            for seat, tracked in enumerate(self.tracking.completed.tallies)
            if self.tallies[seat] == self.typed_before_tracking[seat] != tracked
        }

    @cached_property
    def entered(self) -> tuple[Tally, ...]:
        """The tricks and trees of each seat that has them, leaving out the other seats."""
        return tuple(tally for tally in self.tallies if tally)

    @property
    def filled(self) -> bool:
        """Whether every player's tricks and trees are known."""
        return len(self.entered) == self.deal.players

    @property
    def on_paper(self) -> bool:
        """Whether the round is scored from bare points, copied from a paper score sheet.

        Those points count until every player's tricks and trees are known.
        """
        return bool(self.paper_points) and not self.filled

    @cached_property
    def written(self) -> bool:
        """Whether every player has tricks and trees, or else points from a paper score sheet."""
        return self.filled or self.on_paper

    @property
    def verdicts(self) -> tuple[str | None, ...]:
        return tuple(t.verdict if t and self.filled else None for t in self.tallies)

    @property
    def leader(self) -> int | None:
        return self.tracking.tricks.first_leader if self.tracking.tricks else None

    @property
    def last_trick(self) -> int | None:
        if self.typed_last_trick is None and self.tracking.completed:
            return self.tracking.completed.played[-1].winner
        return self.typed_last_trick

    @cached_property
    def fault(self) -> Refusal | None:
        """Why the players' tricks and trees are impossible, even if they were recorded anyway.

        It is None if they are possible, or not all known yet.
        """
        if not self.filled:
            return None
        return find_fault(self.deal, self.entered, self.leader, self.last_trick)

    @property
    def excusable(self) -> bool:
        """Whether the round is impossible only in its trees, and so may be recorded anyway."""
        return isinstance(self.fault, ImpossibleTrees)

    @property
    def anyway(self) -> bool:
        """Whether the round's trees are impossible, but the players chose to record them anyway."""
        return self.excusable and self.excused == self.entered

    @property
    def problem(self) -> Refusal | None:
        """The fault that keeps the round from being scored, if any."""
        return None if self.anyway else self.fault

    @property
    def settled(self) -> bool:
        """Whether the round is complete and can be scored."""
        return self.written and not self.problem

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's score for the round, before a game to a target drops all but the best."""
        if self.on_paper:
            return self.paper_points
        return tuple(tally.score(self.options.bonus(self.number)) for tally in self.entered)

    @cached_property
    def scored(self) -> ScoredRound | None:
        """Each player's points and outcome, or None while the round is incomplete or refused.

        It has them even if a correction has since ended the game at an earlier round.
        """
        if not self.settled:
            return None
        points = self.scores if self.options.classic else keep_best(self.scores)
        return ScoredRound(self.number, points, self.verdicts)

    @property
    def marked(self) -> bool:
        """Whether the round is flagged for impossible trees or an illegally played card."""
        return self.anyway or bool(self.revokes)

    @cached_property
    def revokes(self) -> list[Refusal]:
        """The failures to follow suit or to trump that the recorded cards reveal.

        There are none once the players stop recording cards, as they no longer trust what they
        entered.
        """
        cards = self.tracking.cards
        return cards.revokes if cards and not self.tracking.stopped else []

    @property
    def shows_cards(self) -> bool:
        """Whether past tricks' cards are shown: after the round, or if the table agrees to look."""
        return self.filled or self.tracking.looking_back

    def hides(self, card: Card) -> bool:
        """Return whether this card must be hidden, because it was played into a past trick."""
        past = self.tracking.cards.past if self.tracking.cards and not self.shows_cards else ()
        return any(play.card == card and not play.pledge for laid in past for play in laid.plays)

    @property
    def cards_as_played(self) -> CardPlay | None:
        """The round card by card, if it was followed to its end and not corrected since."""
        tricks = self.tracking.completed
        return self.tracking.cards if tricks and tricks.tallies == self.entered else None

    @property
    def exceeds_box_tokens(self) -> bool:
        """Whether the players took more trees than there are tokens in the box."""
        return sum(tally.trees for tally in self.entered) > TOKENS_IN_THE_BOX

"""The state of a game of Eons."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from companion.games.eons.bodies import Body, Tag
from companion.games.eons.cards import Card
from companion.games.eons.cubes import FIRST_RESERVE, NO_CUBES, Cubes
from companion.games.eons.options import Options
from companion.games.refusal import Refusal

KNOWN_LIMIT = 12
KNOWN_LIMIT_FROM = 12
"""KNOWN_LIMIT, the only reserve limit that we know, applies with the clock at this or below."""


class Phase(StrEnum):
    SETUP = "setup"
    CREATE = "create"
    ACCOUNT = "account"
    PLAN = "plan"
    FUSION = "fusion"
    COLLECT = "collect"
    """The end of FUSION, when the owners take new elements off their stars."""

    PURCHASE = "purchase"
    OVER = "over"


SIMULTANEOUS_PHASES = (Phase.ACCOUNT, Phase.COLLECT)
"""The phases in which the seats act in any order, instead of in turn."""


@dataclass(frozen=True)
class Player:
    reserve: Cubes = FIRST_RESERVE
    essence: int = 10
    vp: int = 0
    focus: int | None = None
    """The id of the body that carries the player's Focus."""

    focus_moved: bool = False
    focus_freed: bool = False
    """Whether the Focus's body has just died, so that the Focus may move out of turn."""


class Played(NamedTuple):
    seat: int
    card: Card


class Limit(NamedTuple):
    cubes: int
    clock: int
    """Where the clock stood when the table set the limit."""


class Score(NamedTuple):
    vp: int
    essence: int


@dataclass(frozen=True)
class Universe:
    options: Options
    players: tuple[Player, ...]
    stockpile: Cubes
    destroyed: Cubes = NO_CUBES
    bodies: tuple[Body, ...] = ()
    clock: int = 0
    set_limit: Limit | None = None
    cycle: int = 0
    phase: Phase = Phase.SETUP
    order: tuple[int, ...] = ()
    """The seats in turn order, highest ranked first.

    Before play they are clockwise, or the tuple is empty if they sit by number.
    """

    waiting: tuple[int, ...] = ()
    """The seats that have yet to finish this phase, with the next to act first."""

    latest_card: Played | None = None
    """The latest card played in this CREATE phase."""

    just_created: Tag | None = None
    """The body that the latest card created, until the next player has played or passed."""

    turns: int = 0
    """The number of cards played and passes in the whole game."""

    moves: int = 0
    accounts: tuple[tuple[int, ...], ...] = ()
    """Everybody's VP after each ACCOUNT."""

    result: tuple[Score, ...] = ()
    """The result, if the table typed one. It ends the game and overrides the moves."""

    was_cut_short: bool = False

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def finished(self) -> bool:
        return bool(self.result) or self.phase == Phase.OVER or self.was_cut_short

    @property
    def scores(self) -> tuple[Score, ...]:
        return self.result or tuple(Score(player.vp, player.essence) for player in self.players)

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting and self.phase not in SIMULTANEOUS_PHASES else None

    @property
    def limit(self) -> int | None:
        """How many cubes a player may keep after the scoring phase, or None if that is unknown."""
        if self.phase == Phase.SETUP and not self.clock:
            return None
        outdated = not self.set_limit or self.set_limit.clock > KNOWN_LIMIT_FROM
        if outdated and self.clock <= KNOWN_LIMIT_FROM:
            return KNOWN_LIMIT
        return self.set_limit.cubes if self.set_limit else None

    @property
    def limit_needs_reading(self) -> bool:
        """Whether the players must enter the limit on cubes that the game's clock track shows.

        The app does not know the limit for every position of the clock.
        """
        read = self.set_limit and self.set_limit.clock == self.clock
        return self.clock > KNOWN_LIMIT_FROM and not read

    def bodies_of(self, seat: int) -> list[Body]:
        return [body for body in self.bodies if body.seat == seat]

    def body(self, tag: Tag) -> Body:
        for body in self.bodies:
            if body.id == tag.id and body.tag == tag:
                return body
        raise Refusal("body_gone", body=tag.name)

    def has_focus(self, body: Body) -> bool:
        return self.players[body.seat].focus == body.id

    def with_player(self, seat: int, **changes: Any) -> Self:
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_body(self, tag: Tag, **changes: Any) -> Self:
        new = replace(self.body(tag), **changes)
        return replace(self, bodies=tuple(new if old.id == new.id else old for old in self.bodies))

    def done(self, seat: int) -> Self:
        """Return the universe with this seat marked as having finished the phase."""
        return replace(self, waiting=tuple(other for other in self.waiting if other != seat))

    def check_phase(self, phase: Phase) -> None:
        if self.phase != phase:
            raise Refusal("other_phase")

    def check_turn(self, phase: Phase, seat: int) -> None:
        self.check_phase(phase)
        if seat not in self.waiting:
            raise Refusal("done_for_the_phase", seat=seat)
        if self.turn not in (None, seat):
            raise Refusal("another_players_turn", seat=self.turn)

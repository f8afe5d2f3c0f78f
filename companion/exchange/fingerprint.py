"""A game’s fingerprint: what two copies of it have in common."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from companion.exchange.past_game import PastGame
from companion.store.names import name_key
from companion.store.tokens import digest


class Fingerprint(NamedTuple):
    """What is compared to recognise a duplicate game. Its text form is a stored format."""

    result: str
    """A digest of the game, its day, and who scored and won what."""

    rounds: str
    """A digest of every round. It is empty if only the result is known."""

    clock: str
    """The hour and minute, if a file gave them."""

    own_uuid: str
    """The word "uuid" if a file gave the game a uuid, or else empty."""

    @classmethod
    def in_file(cls, game: PastGame) -> Self:
        """Return the digests by which to spot duplicates of a file's game, with players by name."""
        clock = f"{game.moment:%H%M}" if game.moment else ""
        bare = cls("", "", clock, "uuid" if game.uuid else "")
        return bare.with_scores_of(game, [name_key(name) for name in game.names])

    @classmethod
    def from_text(cls, text: str | None) -> Self:
        parts = (text or "").split(":")
        return cls(*parts) if len(parts) == len(cls._fields) else cls("", "", "", "")

    def __str__(self) -> str:
        return ":".join(self)

    def with_scores_of(self, game: PastGame, who: Sequence[str]) -> Self:
        """Return a copy whose digests of the result and the rounds are computed from `game`.

        `who` gives the name or id that stands for the player in each seat.
        """
        totals, winners = game.standings.totals, game.standings.winners
        scores = [(name, totals[seat], seat in winners) for seat, name in enumerate(who)]
        lines = [(ln.round, who[ln.seat], *ln.counts, ln.points) for ln in game.lines]
        result = _digest([game.game, str(game.day), *scores])
        return self._replace(result=result, rounds=_digest(lines) if lines else "")

    def is_compatible(self, other: Self) -> bool:
        """Return whether two fingerprints with the same result could be of the same game.

        Rounds or a time that only one of them has is no difference. Two games that both came with a
        uuid never match.
        """
        told = (self.rounds, other.rounds), (self.clock, other.clock)
        differs = any(one and another and one != another for one, another in told)
        return not differs and not (self.own_uuid and other.own_uuid)


def _digest(parts: Iterable[object]) -> str:
    """Return a digest that ignores the parts' order, since files differ on the order of seats."""
    return digest("\n".join(sorted(map(json.dumps, parts))))[:20]

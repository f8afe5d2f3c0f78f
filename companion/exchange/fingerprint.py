"""A game’s fingerprint: what two copies of it have in common."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from companion.exchange.past_game import PastGame
from companion.store.names import name_key
from companion.store.tokens import digest


class Fingerprint(NamedTuple):
    """As text, this is a stored format."""

    result: str
    """A digest of the game, its day, and who scored and won what."""

    rounds: str
    """A digest of every round. Empty if only the result is known."""

    clock: str
    """The hour and minute, if a file gave them."""

    own_uuid: str
    """Not empty if a file gave it an identity."""

    @classmethod
    def in_file(cls, game: PastGame) -> Self:
        clock = f"{game.moment:%H%M}" if game.moment else ""
        bare = cls("", "", clock, "uuid" if game.uuid else "")
        return bare.showing(game, [name_key(name) for name in game.names])

    @classmethod
    def from_text(cls, text: str | None) -> Self:
        parts = (text or "").split(":")
        return cls(*parts) if len(parts) == len(cls._fields) else cls("", "", "", "")

    def __str__(self) -> str:
        return ":".join(self)

    def showing(self, game: PastGame, who: Sequence[str]) -> Self:
        """With that game's result and rounds, and these words for its players."""
        totals, winners = game.standings.totals, game.standings.winners
        scores = [(name, totals[seat], seat in winners) for seat, name in enumerate(who)]
        lines = [(ln.round, who[ln.seat], *ln.counts, ln.points) for ln in game.lines]
        result = _digest([game.game, str(game.day), *scores])
        return self._replace(result=result, rounds=_digest(lines) if lines else "")

    def could_be(self, other: Self) -> bool:
        """Given the same result. What only one of them says is no difference."""
        told = (self.rounds, other.rounds), (self.clock, other.clock)
        differs = any(one and another and one != another for one, another in told)
        return not differs and not (self.own_uuid and other.own_uuid)


def _digest(parts: Iterable[object]) -> str:
    """In any order, since files differ on the order of seats."""
    return digest("\n".join(sorted(map(json.dumps, parts))))[:20]

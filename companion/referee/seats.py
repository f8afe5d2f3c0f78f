"""Seating bots at any game."""

from collections.abc import Sequence
from typing import TypeVar

from companion.games.refusal import Refusal

_Bot = TypeVar("_Bot")


def for_each_seat(bots: Sequence[_Bot], players: int) -> list[_Bot]:
    """Return a bot for each seat. A single bot fills every seat."""
    if len(bots) not in (1, players):
        raise Refusal("bot_count", count=len(bots), players=players)
    return list(bots) * (players // len(bots))

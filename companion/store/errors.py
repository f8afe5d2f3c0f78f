"""Refusals that come from the store, not from a game's rules."""

from companion.games.refusal import Refusal


class UnknownToken(Refusal):
    pass


class NotAllowed(Refusal):
    pass


class NotFound(Refusal):
    """No such thing, or another group's: a stranger cannot tell which."""


class Conflict(Refusal):
    """A cell no longer holds what the writer last saw."""


class TooMany(Refusal):
    """A limit was reached. `seconds`, if given, says when to try again."""


class TooLarge(Refusal):
    pass


class TooSlow(Refusal):
    pass


class NoRoom(Refusal):
    """On the server's disk."""

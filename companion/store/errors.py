"""Refusals that come from the store, not from a game's rules."""

from companion.games.refusal import Refusal


class UnknownToken(Refusal):
    pass


class NotAllowed(Refusal):
    pass


class NotFound(Refusal):
    """The thing does not exist, or belongs to another group. A stranger cannot tell which."""


class Conflict(Refusal):
    """A cell no longer holds what the writer last saw."""


class TooMany(Refusal):
    """A limit was reached. `seconds`, if given, says when to try again."""


class TooLarge(Refusal):
    pass


class TooSlow(Refusal):
    pass


class DiskFull(Refusal):
    """The server's disk is full, or nearly so."""

"""The referee: whole rounds of Eternity, hidden hands and all.

The names below are public, as far as docs/referee.md describes them. The modules are private.
"""

from companion.games.refusal import Refusal
from companion.referee.eternity.coach import advise
from companion.referee.eternity.playing import play_game, play_round
from companion.referee.eternity.records import replay, to_record
from companion.referee.eternity.round import Round, deal
from companion.referee.eternity.view import View
from companion.referee.eternity.witnesses import witness

__all__ = [
    "Refusal",
    "Round",
    "View",
    "advise",
    "deal",
    "play_game",
    "play_round",
    "replay",
    "to_record",
    "witness",
]

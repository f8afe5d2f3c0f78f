"""The state of a game of Eternity in the API."""

from collections.abc import Sequence
from typing import Any, Literal

from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.messages.refusals import explain
from companion.web.api.states.table import Answer, CommonState


class EternityRound(Answer):
    tricks: list[int | None]
    trees: list[int | None]
    points: tuple[int, ...] | None
    """Each seat's points. Null if the round is incomplete, has a problem, or does not count."""

    problem: str | None
    anyway: bool
    counts: bool
    last_trick: int | None


class RoundInPlay(Answer):
    round: int
    moves: int
    board: list[str]
    """The suits of the cards on the trump board, in the order in which they were added."""

    trump: str | None


class EternityState(CommonState):
    game: Literal["eternity"]
    rounds: list[EternityRound]
    tie_break: Literal["last_round", "shared"] | None
    in_play: RoundInPlay | None

    @classmethod
    def own_fields(cls, pad: Pad, names: Sequence[str]) -> dict[str, Any]:
        begun = (round.number for round in pad.rounds if round.entered or round.on_paper)
        rounds = pad.rounds[: max(begun, default=0)]
        return {
            "rounds": [_round(pad, r, names) for r in rounds],
            "tie_break": pad.tie_break,
            "in_play": pad.open_round and _in_play(pad.open_round),
        }


def _in_play(round: Round) -> RoundInPlay:
    """Return the API's view of the open round: its count of moves, trump board and trump."""
    moves, board = round.tracking.moves, round.tracking.board
    trump = board.trump if board.started else None
    return RoundInPlay(round=round.number, moves=len(moves), board=list(board.cards), trump=trump)


def _round(pad: Pad, round: Round, names: Sequence[str]) -> EternityRound:
    """Return the API's view of one round's tallies and points."""
    return EternityRound(
        tricks=[tally.tricks if tally else None for tally in round.tallies],
        trees=[tally.trees if tally else None for tally in round.tallies],
        points=pad.points(round),
        problem=explain(round.problem, names) if round.problem else None,
        anyway=round.anyway,
        counts=pad.counts(round.number),
        last_trick=round.last_trick,
    )

"""The host's penalties and bonuses, which change an evening's standings and no game."""

from companion.games.evening.draw import SITTINGS
from companion.games.evening.standings import WIN
from companion.games.refusal import Refusal
from companion.store.db.models import Evening
from companion.store.evenings.attendance import row_of
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import Adjustment, EveningState
from companion.store.names import clean_reason
from companion.store.tokens import new_id

MOST_FOR_A_PLAYER = SITTINGS[-1]
_LARGEST = SITTINGS[-1]


def checked(id: str, score: float, reason: str) -> Adjustment:
    """Return the adjustment with its reason tidied, or refuse its score or its reason."""
    if not 0 < round(abs(score) * WIN, 2) <= _LARGEST * WIN:  # Screens show two decimals.
        raise Refusal("adjustment_range", wins=_LARGEST, most=_LARGEST * WIN)
    return Adjustment(id, score, clean_reason(reason))


def add(evening: Evening, request: str, player_ids: list[str], score: float, reason: str) -> bool:
    """Add `score` to each of these players' scores, where a win is worth 1.

    Return False if this request was accepted before.
    """

    def do(state: EveningState) -> None:
        if not player_ids or not state.names.keys() >= set(player_ids):
            raise Refusal("adjustment_needs_a_player")
        for player_id in dict.fromkeys(player_ids):
            row = row_of(evening, state, player_id)
            if len(row.adjustments) >= MOST_FOR_A_PLAYER:
                raise Refusal("too_many_adjustments", most=MOST_FOR_A_PLAYER)
            row.adjustments = [*row.adjustments, checked(new_id(), score, reason)]

    return change(evening, request, do)


def withdraw(evening: Evening, adjustment_id: str) -> None:
    """Remove an adjustment. If it is already gone, do nothing."""

    def do(state: EveningState) -> None:
        for player_id, listed in state.listed.items():
            kept = [each for each in listed.adjustments if each.id != adjustment_id]
            if len(kept) < len(listed.adjustments):
                row_of(evening, state, player_id).adjustments = [*kept]

    change(evening, None, do)

"""Validating the numbers and objects in a move.

The bounds only keep numbers legible, since we do not know the largest on any card.
"""

from collections.abc import Collection
from typing import Any

from companion.games import shapes
from companion.games.refusal import Malformed, Refusal

MAX_AMOUNT = 999


def amount(value: object, lowest: int = 0, highest: int = MAX_AMOUNT) -> int:
    """Return `value` if it is a whole number from `lowest` to `highest`, or else refuse."""
    if not lowest <= (number := shapes.whole_number(value, "amount")) <= highest:
        raise Refusal("amount_range", lowest=lowest, highest=highest)
    return number


def signed(value: object) -> int:
    """Return `value` if it is a whole number within MAX_AMOUNT of zero, or else refuse."""
    return amount(value, -MAX_AMOUNT)


def positive(value: object) -> int:
    """Return `value` if it is a whole number from 1 to MAX_AMOUNT, or else refuse."""
    return amount(value, 1)


def record(value: object, fields: Collection[str]) -> dict[str, Any]:
    """Return `value` if it is a JSON object with exactly these fields, or else refuse."""
    if not isinstance(value, dict) or value.keys() != set(fields):
        raise Malformed("unknown_cell")
    return value


def one_of(value: object, field: str, choices: Collection[str]) -> str:
    """Return `value` if it is among `choices`, or else refuse, naming `field`."""
    if not isinstance(value, str) or value not in choices:
        raise Malformed("not_a_choice", field=field, choices=", ".join(choices))
    return value

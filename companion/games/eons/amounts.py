"""Reading numbers. The bounds only keep them legible: we do not know the largest on a card."""

from collections.abc import Collection
from typing import Any

from companion.games import shapes
from companion.games.refusal import Malformed, Refusal

MOST = 999


def amount(value: object, lowest: int = 0, highest: int = MOST) -> int:
    if not lowest <= (number := shapes.whole_number(value, "amount")) <= highest:
        raise Refusal("amount_range", lowest=lowest, highest=highest)
    return number


def signed(value: object) -> int:
    return amount(value, -MOST)


def positive(value: object) -> int:
    return amount(value, 1)


def record(value: object, fields: Collection[str]) -> dict[str, Any]:
    """An object with just these fields."""
    if not isinstance(value, dict) or value.keys() != set(fields):
        raise Malformed("unknown_cell")
    return value


def one_of(value: object, field: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise Malformed("not_a_choice", field=field, choices=", ".join(choices))
    return value

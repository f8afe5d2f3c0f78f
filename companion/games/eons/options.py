"""What a table chooses before the first card."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games import shapes
from companion.games.eons.amounts import MAX_AMOUNT
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal


@dataclass(frozen=True)
class Options:
    entropy: int | None = None
    """Where the clock starts. If it is None, the table enters it when play begins."""

    afresh: bool = False
    """Whether each ACCOUNT replaces the VP instead of adding to them."""


def read_options(options: Mapping[str, Value]) -> Options:
    for name in options:
        if name not in ("entropy", "afresh"):
            raise Malformed("unknown_option", field=name)
    entropy, afresh = options.get("entropy"), options.get("afresh")
    return Options(
        None if entropy is None else read_clock(entropy),
        afresh is not None and shapes.flag(afresh, "afresh"),
    )


def read_clock(value: object) -> int:
    if not 1 <= (clock := shapes.whole_number(value, "entropy")) <= MAX_AMOUNT:
        raise Refusal("entropy_range", most=MAX_AMOUNT)
    return clock

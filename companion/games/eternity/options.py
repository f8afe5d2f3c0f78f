"""What a table chooses before the first deal."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.games import shapes
from companion.games.eternity.board import read_tiles
from companion.games.eternity.cards import Suit
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal

CLASSIC_BONUSES = (2, 4, 7)
RACE_BONUS = 3
TARGETS = range(1, 1000)
USUAL_TARGET = 20


class DealerRule(StrEnum):
    LAST_TRICK = "last_trick"
    LOWEST_SCORE = "lowest_score"


@dataclass(frozen=True)
class Options:
    target: int | None = None
    """Set for first past the post; None for the classic game."""

    dealer: DealerRule = DealerRule.LAST_TRICK
    tiles: tuple[Suit, ...] = tuple(Suit)

    @property
    def classic(self) -> bool:
        return self.target is None

    def bonus(self, number: int) -> int:
        return CLASSIC_BONUSES[number - 1] if self.classic else RACE_BONUS


def read_options(options: Mapping[str, Value]) -> Options:
    for name in options:
        if name not in ("target", "dealer", "tiles"):
            raise Malformed("unknown_option", field=name)
    options = {name: value for name, value in options.items() if value is not None}
    target = options.get("target")
    if target is not None and shapes.whole_number(target, "target") not in TARGETS:
        raise Refusal("target_range", lowest=TARGETS[0], highest=TARGETS[-1])
    dealer = options.get("dealer", DealerRule.LAST_TRICK)
    if dealer not in list(DealerRule):
        raise Malformed("not_a_choice", field="dealer", choices=", ".join(DealerRule))
    return Options(target, DealerRule(dealer), read_tiles(options.get("tiles", list(Suit))))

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
EARLIER_TILES = "earlier_tiles"


class DealerRule(StrEnum):
    LAST_TRICK = "last_trick"
    LOWEST_SCORE = "lowest_score"


@dataclass(frozen=True)
class Options:
    target: int | None = None
    """The target score in a race (first past the post), or None for the classic game."""

    dealer: DealerRule = DealerRule.LAST_TRICK
    tiles: tuple[Suit, ...] = tuple(Suit)
    earlier_tiles: tuple[tuple[int, tuple[Suit, ...]], ...] = ()
    """Each earlier order of the tiles, as a pair of its last round and the tiles."""

    other_bonuses: tuple[int, ...] = ()
    """Bonuses to use instead of the rules' own. A simulation can set them, but no table can."""

    @property
    def classic(self) -> bool:
        return self.target is None

    @property
    def bonuses(self) -> tuple[int, ...]:
        """Each round's bonus. In a race, the last one is repeated until the game ends."""
        return self.other_bonuses or (CLASSIC_BONUSES if self.classic else (RACE_BONUS,))

    def bonus(self, number: int) -> int:
        """Return the bonus in round `number` for harmony: having as many trees as tricks."""
        return self.bonuses[min(number, len(self.bonuses)) - 1]

    def tiles_in(self, number: int) -> tuple[Suit, ...]:
        """Return the order of the suit tiles in round `number`, which breaks ties for trump."""
        return next((tiles for last, tiles in self.earlier_tiles if number <= last), self.tiles)


def read_options(options: Mapping[str, Value]) -> Options:
    for name in options:
        if name not in ("target", "dealer", "tiles", EARLIER_TILES):
            raise Malformed("unknown_option", field=name)
    options = {name: value for name, value in options.items() if value is not None}
    target = options.get("target")
    if target is not None and shapes.whole_number(target, "target") not in TARGETS:
        raise Refusal("target_range", lowest=TARGETS[0], highest=TARGETS[-1])
    dealer = options.get("dealer", DealerRule.LAST_TRICK)
    if dealer not in list(DealerRule):
        raise Malformed("not_a_choice", field="dealer", choices=", ".join(DealerRule))
    tiles = read_tiles(options.get("tiles", list(Suit)))
    return Options(
        target, DealerRule(dealer), tiles, _read_earlier_tiles(options.get(EARLIER_TILES, []))
    )


def _read_earlier_tiles(stored: Value) -> tuple[tuple[int, tuple[Suit, ...]], ...]:
    pairs = isinstance(stored, list) and all(isinstance(p, list) and len(p) == 2 for p in stored)
    if not pairs:
        raise Malformed("bad_field", field=EARLIER_TILES)
    return tuple(
        (shapes.whole_number(last, EARLIER_TILES), read_tiles(tiles)) for last, tiles in stored
    )

"""What a table chooses before the opening roll."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum

from companion.games import shapes
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal

STAKES = range(1000)
USUAL_STAKE = 1
USUAL_TOKENS = 4
SHORT_TOKENS = 3


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"


@dataclass(frozen=True)
class Options:
    colours: tuple[Colour, ...]
    """Each seat's colour. Colours beyond the last seat are not used."""

    stake: int
    """The counters that each player puts in."""

    tokens: int
    any_roll: bool
    """Whether every roll lets a token out of prison."""

    @property
    def short(self) -> bool:
        return self.tokens == SHORT_TOKENS


def read_options(options: Mapping[str, Value]) -> Options:
    for name in options:
        if name not in (field.name for field in fields(Options)):
            raise Malformed("unknown_option", field=name)
    given = {name: value for name, value in options.items() if value is not None}
    stake = shapes.whole_number(given.get("stake", USUAL_STAKE), "stake")
    if stake not in STAKES:
        raise Refusal("eden_stake_range", most=STAKES[-1])
    tokens = shapes.whole_number(given.get("tokens", USUAL_TOKENS), "tokens")
    if tokens not in (SHORT_TOKENS, USUAL_TOKENS):
        raise Malformed("not_a_choice", field="tokens", choices=f"{SHORT_TOKENS}, {USUAL_TOKENS}")
    any_roll = shapes.flag(given.get("any_roll", False), "any_roll")
    return Options(_colours(given.get("colours", list(Colour))), stake, tokens, any_roll)


def _colours(value: Value) -> tuple[Colour, ...]:
    colours = shapes.array(value, "colours")
    if any(colour not in list(Colour) for colour in colours):
        raise Malformed("not_a_choice", field="colours", choices=", ".join(Colour))
    for colour in colours:
        if len(seats := [seat for seat, theirs in enumerate(colours) if theirs == colour]) > 1:
            raise Refusal("eden_colour_each", seats=seats)
    return tuple(map(Colour, colours))

"""Parsing a move. Its shape is checked without the state, so the log can always describe it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from companion.games import shapes
from companion.games.eons.amounts import amount, one_of, positive, record, signed
from companion.games.eons.bodies import Tag
from companion.games.eons.by_hand import AMOUNTS
from companion.games.eons.cards import read_card, read_cost, read_name
from companion.games.eons.cubes import Cubes, read_cubes
from companion.games.eons.options import read_clock
from companion.games.eons.places import DESTROYED, STOCKPILE, Place
from companion.games.eons.steps import Step, read_step
from companion.games.game import Value
from companion.games.refusal import Refusal

Read = Callable[[Value], Any]


class Move(NamedTuple):
    do: str
    details: dict[str, Any]


def read_move(value: Value, players: int) -> Move:
    return _reader(players)(value)


class _Reader:
    """A parser of moves. The fields that it lists for each "do" are the stored format."""

    def __init__(self, players: int) -> None:
        self._players = players
        seat, body, place = self._seat, self._body, self._place
        self._fields: dict[str, dict[str, Read]] = {
            "begin": {"seat": seat, "clock": read_clock},
            "play": {"seat": seat, "card": read_card, "cost": read_cost},
            "pass": {"seat": seat},
            "destroy": {"seat": seat, "body": body},
            "focus": {"body": body},
            "settle": {
                "seat": seat,
                "cycle": _serial,
                "planets": _read_planet_ids,
                "discards": read_cubes,
            },
            "plan": {"seat": _or_none(seat)},
            "fuse": {"star": body, "steps": _read_steps},
            "die": {"star": body},
            "collect": {"seat": seat, "cycle": _serial, "taken": self._taken},
            "buy": {"seat": seat, "cubes": read_cubes},
            "learn": {"step": read_step, "replaces": _or_none(read_step)},
            "forget": {"step": read_step},
            "forget_card": {"name": read_name},
            "limit": {"cubes": amount},
            "adjust": {"what": _read_amount_name, "whose": _or_none(self._owner), "by": signed},
            "shift": {"cubes": read_cubes, "source": place, "target": place},
            "remove": {"body": body},
            "place_focus": {"body": body},
            "give_focus": {"body": body},
        }

    def __call__(self, value: Value) -> Move:
        do = one_of(shapes.mapping(value, "move").get("do"), "do", self._fields)
        record(value, ("do", *self._fields[do]))
        return Move(do, {name: read(value[name]) for name, read in self._fields[do].items()})

    def _seat(self, value: Value) -> int:
        if not 0 <= (seat := shapes.whole_number(value, "seat")) < self._players:
            raise Refusal("no_such_seat", number=seat, last=self._players - 1)
        return seat

    def _body(self, value: Value) -> Tag:
        tag = record(value, Tag._fields)
        return Tag(_serial(tag["id"]), self._seat(tag["seat"]), read_name(tag["name"]))

    def _owner(self, value: Value) -> int | Tag:
        """Parse a reference to either a body or a seat."""
        return self._body(value) if isinstance(value, dict) else self._seat(value)

    def _place(self, value: Value) -> Place:
        if isinstance(value, str):
            return one_of(value, "place", (STOCKPILE, DESTROYED))
        return self._owner(value)

    def _taken(self, value: Value) -> list[tuple[Tag, Cubes]]:
        """Parse the cubes that a collect move takes from each star."""
        parts = (record(part, ("star", "cubes")) for part in shapes.array(value, "taken"))
        return [(self._body(part["star"]), read_cubes(part["cubes"])) for part in parts]


_reader = cache(_Reader)


def _or_none(read: Read) -> Read:
    """Wrap a parser so that it also accepts None."""
    return lambda value: None if value is None else read(value)


def _serial(value: Value) -> int:
    """Parse a body's id or a cycle's number."""
    return amount(value, 1, 10**6)


def _read_planet_ids(value: Value) -> frozenset[int]:
    return frozenset(map(_serial, shapes.array(value, "planets")))


def _read_amount_name(value: Value) -> str:
    return one_of(value, "what", AMOUNTS)


def _read_steps(value: Value) -> list[tuple[Step, int]]:
    parts = (record(part, ("step", "times")) for part in shapes.array(value, "steps"))
    return [(read_step(part["step"]), positive(part["times"])) for part in parts]

"""The move that each of the pad’s forms stands for. The rules check its shape.

The fields are those of templates/games/eons/forms/_controls.html.
"""

import re
import unicodedata
from collections.abc import Callable

from flask import request

from companion.games import shapes
from companion.games.eons.amounts import one_of
from companion.games.eons.book import KnownCard
from companion.games.eons.cards import DESTINATIONS, YIELDS, Kind
from companion.games.eons.cubes import ELEMENTS
from companion.games.eons.universe import Universe
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.store.names import clean_name


def number(name: str, blank: int | None = 0) -> int:
    """What was typed beside a row of chips, else the chip. A `blank` of None demands one."""
    typed = request.form.get(f"{name}-typed", "").strip() or request.form.get(name, "").strip()
    if not typed and blank is not None:
        return blank
    plain = unicodedata.normalize("NFKC", typed).replace("\N{MINUS SIGN}", "-")
    if not re.fullmatch(r"[+-]?\d{1,9}", plain):
        raise Refusal("amount_unreadable")
    return int(plain)


def cubes(name: str) -> dict[str, int]:
    counts = {element: number(f"{name}-{element}") for element in ELEMENTS}
    return {element: count for element, count in counts.items() if count}


def picked(name: str) -> Value:
    """A button or a choice that stands for a whole move, or for a part of one."""
    return shapes.from_json(request.form.get(name) or "null")


def rows(prefix: str) -> dict[str, Value]:
    """Each field that starts so, by the rest of its name."""
    names = (name for name in request.form if name.startswith(prefix))
    return {name.removeprefix(prefix): picked(name) for name in names}


def posted_move() -> Value:
    """A button can hold a whole move. Any other form says what it does."""
    if "move" in request.form:
        return picked("move")
    do = one_of(request.form.get("do"), "do", _FORMS)
    return {"do": do, **_FORMS[do]()}


def posted_result(seats: range) -> Value:
    return [{"vp": _score("vp", seat, None), "essence": _score("essence", seat)} for seat in seats]


def card_form(universe: Universe) -> str:
    """Each turn has its own form, so that what was typed in it is never charged to another."""
    return f"card-{universe.turn}-{universe.turns}"


def card_fields(universe: Universe, known: KnownCard) -> dict[str, str]:
    """The card form, filled in."""
    fields = known.card.as_json() | {"cost": known.cost.essence, "form": card_form(universe)}
    for place in DESTINATIONS:
        fields |= {f"{place}-{element}": count for element, count in getattr(known.cost, place)}
    return {name: str(value) for name, value in fields.items()}


def _score(what: str, seat: int, blank: int | None = 0) -> int:
    try:
        return number(f"{what}-{seat}", blank)
    except Refusal:
        raise Refusal("eons_score_unreadable", seat=seat, what=what) from None


def _play() -> Value:
    """Fields that the chosen kind hides do not count."""
    kind = Kind(one_of(request.form.get("kind"), "kind", list(Kind)))
    numbers = {name: number(name) if name in YIELDS[kind] else 0 for name in YIELDS[Kind.STAR]}
    card = {"name": clean_name(request.form.get("name", "")), "kind": kind.value, **numbers}
    cost = {place: cubes(place) for place in DESTINATIONS}
    if kind != Kind.STAR:
        cost["star"] = {}
    return {"seat": number("seat"), "card": card, "cost": {"essence": number("cost"), **cost}}


def _settle() -> Value:
    planets = sorted({shapes.whole_number(id, "planets") for id in rows("planet-").values()})
    return _seat_in_cycle() | {"planets": planets, "discards": cubes("discards")}


def _collect() -> Value:
    stars = {} if "leave" in request.form else rows("star-")
    taken = ({"star": star, "cubes": cubes(f"take-{row}")} for row, star in stars.items())
    return _seat_in_cycle() | {"taken": [part for part in taken if part["cubes"]]}


def _fuse() -> Value:
    steps = ({"step": step, "times": number(f"times-{row}")} for row, step in rows("step-").items())
    return {"star": picked("star"), "steps": [part for part in steps if part["times"]]}


def _learn() -> Value:
    step = {"spent": cubes("spent"), "made": cubes("made"), "essence": number("essence")}
    return {"step": step, "replaces": picked("replaces")}


def _adjust() -> Value:
    chosen = shapes.mapping(picked("amount"), "amount")
    return {"what": chosen.get("what"), "whose": chosen.get("whose"), "by": number("by")}


def _seat_in_cycle() -> dict[str, Value]:
    return {"seat": number("seat"), "cycle": number("cycle")}


_FORMS: dict[str, Callable[[], Value]] = {
    "begin": lambda: {"seat": number("seat"), "clock": number("clock")},
    "play": _play,
    "settle": _settle,
    "fuse": _fuse,
    "collect": _collect,
    "buy": lambda: {"seat": number("seat"), "cubes": cubes("buy")},
    "learn": _learn,
    "limit": lambda: {"cubes": number("limit", None)},
    "adjust": _adjust,
    "shift": lambda: {"cubes": cubes("shift"), "source": picked("from"), "target": picked("to")},
    "remove": lambda: {"body": picked("body")},
    "place_focus": lambda: {"body": picked("body")},
    "give_focus": lambda: {"body": picked("body")},
}

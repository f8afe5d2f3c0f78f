"""Turning each of the pad’s posted forms into a move. The rules then check the move's shape.

The fields are defined in templates/games/eons/forms/_controls.html.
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
    """Return the number posted for a field: the typed one if any, or else the tapped button's.

    If there is neither, return `blank`, or refuse if `blank` is None.
    """
    typed = request.form.get(f"{name}-typed", "").strip() or request.form.get(name, "").strip()
    if not typed and blank is not None:
        return blank
    plain = unicodedata.normalize("NFKC", typed).replace("\N{MINUS SIGN}", "-")
    if not re.fullmatch(r"[+-]?\d{1,9}", plain):
        raise Refusal("amount_unreadable")
    return int(plain)


def cubes(name: str) -> dict[str, int]:
    """Return the counts posted in the fields `<name>-<element>`, leaving out zeros."""
    counts = {element: number(f"{name}-{element}") for element in ELEMENTS}
    return {element: count for element, count in counts.items() if count}


def picked(name: str) -> Value:
    """Return the parsed JSON of a posted button or choice, which holds a move or a part of one."""
    return shapes.from_json(request.form.get(name) or "null")


def rows(prefix: str) -> dict[str, Value]:
    """Return the parsed JSON of each posted field with this prefix, by the rest of its name."""
    names = (name for name in request.form if name.startswith(prefix))
    return {name.removeprefix(prefix): picked(name) for name in names}


def posted_move() -> Value:
    """Return the posted move: a button's whole `move`, or one built from the form named by `do`."""
    if "move" in request.form:
        return picked("move")
    do = one_of(request.form.get("do"), "do", _FORMS)
    return {"do": do, **_FORMS[do]()}


def posted_result(seats: range) -> Value:
    """Return each seat's posted VP and Essence. Blank Essence is 0, and blank VP is refused."""
    return [{"vp": _score("vp", seat, None), "essence": _score("essence", seat)} for seat in seats]


def card_form(universe: Universe) -> str:
    """Return the id of this turn's form for playing a card.

    Each turn has its own id, so that what was typed for one turn is never charged to another.
    """
    return f"card-{universe.turn}-{universe.turns}"


def card_fields(universe: Universe, known: KnownCard) -> dict[str, str]:
    """Return the values that fill in the card form with a known card."""
    fields = known.card.as_json() | {"cost": known.cost.essence, "form": card_form(universe)}
    for place in DESTINATIONS:
        fields |= {f"{place}-{element}": count for element, count in getattr(known.cost, place)}
    return {name: str(value) for name, value in fields.items()}


def _score(what: str, seat: int, blank: int | None = 0) -> int:
    """Return a seat's posted VP or Essence, or raise a refusal that names the player."""
    try:
        return number(f"{what}-{seat}", blank)
    except Refusal:
        raise Refusal("eons_score_unreadable", seat=seat, what=what) from None


def _play() -> Value:
    """Read the form for playing a card. Fields that are hidden for the chosen kind are ignored."""
    kind = Kind(one_of(request.form.get("kind"), "kind", list(Kind)))
    numbers = {name: number(name) if name in YIELDS[kind] else 0 for name in YIELDS[Kind.STAR]}
    card = {"name": clean_name(request.form.get("name", "")), "kind": kind.value, **numbers}
    cost = {place: cubes(place) for place in DESTINATIONS}
    if kind != Kind.STAR:
        cost["star"] = {}
    return {"seat": number("seat"), "card": card, "cost": {"essence": number("cost"), **cost}}


def _settle() -> Value:
    """Read a player's form for the scoring phase: the planets put in orbit and cubes discarded."""
    planets = sorted({shapes.whole_number(id, "planets") for id in rows("planet-").values()})
    return _seat_in_cycle() | {"planets": planets, "discards": cubes("discards")}


def _collect() -> Value:
    """Read the form for taking cubes from one's stars."""
    stars = {} if "leave" in request.form else rows("star-")
    taken = ({"star": star, "cubes": cubes(f"take-{row}")} for row, star in stars.items())
    return _seat_in_cycle() | {"taken": [part for part in taken if part["cubes"]]}


def _fuse() -> Value:
    """Read the form for fusing a star: which steps, and how many times each."""
    steps = ({"step": step, "times": number(f"times-{row}")} for row, step in rows("step-").items())
    return {"star": picked("star"), "steps": [part for part in steps if part["times"]]}


def _learn() -> Value:
    """Read the form for adding or replacing a fusion step."""
    step = {"spent": cubes("spent"), "made": cubes("made"), "essence": number("essence")}
    return {"step": step, "replaces": picked("replaces")}


def _adjust() -> Value:
    """Read the form for adjusting a number by hand."""
    chosen = shapes.mapping(picked("amount"), "amount")
    return {"what": chosen.get("what"), "whose": chosen.get("whose"), "by": number("by")}


def _seat_in_cycle() -> dict[str, Value]:
    """Return the posted seat and cycle, which identify a move that all players make at once."""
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

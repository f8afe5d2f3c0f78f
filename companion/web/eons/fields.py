"""Reading what the controls in templates/eons/_controls.html send."""

import re
import unicodedata

from flask import request

from companion.games import shapes
from companion.games.eons.cubes import ELEMENTS
from companion.games.game import Value
from companion.games.refusal import Refusal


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

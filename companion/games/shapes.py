"""Parsing JSON and validating the types of its values.

Each check returns its value, or raises Malformed with the name of the field.
"""

import json
from typing import Any

from companion.games.refusal import Malformed

MAX_DEPTH = 20


def from_json(source: str | bytes) -> Any:
    """Parse JSON. Raise Malformed if it is invalid or nested more than MAX_DEPTH deep."""
    try:
        value = json.loads(source)
    except ValueError:
        raise Malformed("not_json") from None
    except RecursionError:
        raise Malformed("too_deep", most=MAX_DEPTH) from None
    level = [value]
    for _ in range(MAX_DEPTH):
        lists = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        level = [inner for items in lists for inner in items]
    if any(isinstance(item, dict | list) for item in level):
        raise Malformed("too_deep", most=MAX_DEPTH)
    return value


def whole_number(value: object, field: str) -> int:
    """Return `value` if it is an integer, or else raise Malformed naming `field`."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise Malformed("not_a_number", field=field)
    return value


def flag(value: object, field: str) -> bool:
    """Return `value` if it is a boolean, or else raise Malformed naming `field`."""
    if not isinstance(value, bool):
        raise Malformed("not_a_flag", field=field)
    return value


def text(value: object, field: str) -> str:
    """Return `value` if it is a storable string, or else raise Malformed naming `field`."""
    # JSON can spell a NUL or half a surrogate pair; databases can store neither.
    if not isinstance(value, str) or any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
        raise Malformed("not_text", field=field)
    return value


def array(value: object, field: str) -> list[Any]:
    """Return `value` if it is a list, or else raise Malformed naming `field`."""
    if not isinstance(value, list):
        raise Malformed("not_a_list", field=field)
    return value


def mapping(value: object, field: str) -> dict[str, Any]:
    """Return `value` if it is a dict, or else raise Malformed naming `field`."""
    if not isinstance(value, dict):
        raise Malformed("not_an_object", field=field)
    return value

"""Parsing a JSON file's games one at a time. All at once, they take 30 times its size in memory.

This only finds where each game starts and ends. ijson and msgspec, which could do that, misread
or refuse half a surrogate pair, and an app that shortens a comment can leave one.
"""

import re
from collections.abc import Iterator
from typing import Any

from companion.exchange import limits
from companion.games.refusal import Malformed
from companion.games.shapes import MAX_DEPTH, from_json, mapping
from companion.store.errors import TooLarge

_OPENS_GAMES = re.compile(rb'"(plays|tables)"\s*+:\s*+\[\Z')
_TO_NEXT_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+(?:([\[{])|[\]}])')


def read(data: bytes) -> dict[str, Any]:
    """Parse a UTF-8 JSON object. Its "plays" or "tables" list comes as a lazy iterator."""
    games = _find_games(data)
    outline, done = bytearray(), 0
    for _, place in games:
        outline += data[done : place.start] + b"[]"
        done = place.stop
    outline += data[done:]
    # Each game's placeholder has a comma and a bracket, which must not count towards the limit.
    root = mapping(_parse(bytes(outline), limits.MOST_OTHER_VALUES, 2 * len(games)), "file")
    for key in {key for key, _ in games}:
        places = [place for its_key, place in games if its_key == key]
        if not isinstance(root[key], list) or root[key].count([]) != len(places):
            raise Malformed("bad_value", field=key)  # The file has that key twice.
        root[key] = _filled_in(root[key], iter(places), data)
    return root


def _find_games(data: bytes) -> list[tuple[str, slice]]:
    """Return the list's key and the byte range of each list or object in a list of games."""
    games: list[tuple[str, slice]] = []
    key, depth, start, position = "", 0, 0, 0
    while bracket := _TO_NEXT_BRACKET.match(data, position):
        position, opens = bracket.end(), bracket[1]
        depth += 1 if opens else -1
        if depth > MAX_DEPTH:
            raise Malformed("too_deep", most=MAX_DEPTH)
        if depth < 1:
            return games
        if opens and depth == 2:
            found = _OPENS_GAMES.search(data, bracket.start(), position)
            key = found[1].decode() if found else ""
        elif opens and depth == 3:
            start = position - 1
        elif depth == 2 and key:
            games.append((key, slice(start, position)))
            if len(games) > limits.MOST_GAMES:
                raise TooLarge("too_many_games", most=limits.MOST_GAMES)
    raise Malformed("not_json")


def _filled_in(items: list[Any], places: Iterator[slice], data: bytes) -> Iterator[Any]:
    """Yield the items, replacing each [] placeholder with the game parsed from the next range."""
    for item in items:
        yield _parse(data[next(places)], limits.MOST_VALUES_IN_A_GAME) if item == [] else item


def _parse(part: bytes, most_values: int, not_counted: int = 0) -> Any:
    """Parse JSON, unless it is too long or has more than `most_values` besides `not_counted`."""
    # Every value but the first follows a comma or an opening bracket.
    values = sum(map(part.count, b",[{")) - not_counted
    if values > most_values or len(part) > limits.LARGEST_JSON_PART:
        megabytes = limits.LARGEST_JSON_PART // 10**6
        raise TooLarge("json_part_too_large", most=most_values, megabytes=megabytes)
    return from_json(part)

"""The plays of our games in a BG Stats file, each as a result."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import chain, count
from typing import Any

from companion.games import GAMES, shapes
from companion.games.refusal import Malformed, Refusal
from companion.games.result import MOST_SEATS, RESULT
from companion.history.bgstats.scores import read_score
from companion.history.csv.values import check_year, plain, shown
from companion.history.past import Guest, Located, PastGame, Remarks
from companion.store import names

Record = dict[str, Any]

_LONGEST_UUID = 64
_NAMELESS = "?"
_YES = (True, "true", "True", "1")


def read(root: Record, remarks: Remarks) -> Iterator[PastGame]:
    plays = shapes.array(root.get("plays"), "plays")
    reader = _Reader(root, remarks)
    for number, play in enumerate(plays, 1):
        try:
            game = reader.read(number, shapes.mapping(play, "play"))
        except Refusal as refusal:
            raise Located("in_play", refusal, play=number) from None
        if game:
            yield game
        else:
            remarks.other_games += 1


class _Reader:
    """Players and places are read when a play of ours first refers to them."""

    def __init__(self, root: Record, remarks: Remarks) -> None:
        self.remarks, self.number = remarks, 0
        self.games = {id: _our_game(game) for id, game in _by_id(root, "games").items()}
        self.players, self.locations = _by_id(root, "players"), _by_id(root, "locations")
        self.guests: dict[str, Guest] = {}
        self.places: dict[str, str] = {}
        self.keys_taken: set[str] = set()

    def read(self, number: int, play: Record) -> PastGame | None:
        self.number = number
        if (id := _id(play.get("gameRefId"))) not in self.games:
            raise Malformed("unknown_reference", field="gameRefId")
        if not (game := self.games[id]):
            return None
        seats = _seats(play)
        day, moment = _when(play.get("playDate") or play.get("playDateYmd"))
        totals = [self._score(seat.get("score")) for seat in seats]
        winners = [index for index, seat in enumerate(seats) if seat.get("winner") in _YES]
        note = _text(play, "comments")
        return PastGame(
            game,
            seats=tuple(self._guest(_id(seat.get("playerRefId"))) for seat in seats),
            options={},
            cells={RESULT: {"totals": totals, "winners": winners}},
            day=day,
            moment=moment,
            result_only=True,
            place=self._place(_id(play.get("locationRefId"))),
            note=self._fitted(note, names.clean_note, names.LONGEST_NOTE),
            uuid=_uuid(play),
        )

    def _guest(self, id: str) -> Guest:
        if id not in self.players:
            raise Malformed("unknown_reference", field="playerRefId")
        if id not in self.guests:
            typed = unicodedata.normalize("NFC", _text(self.players[id], "name"))
            name = self._fitted(typed, _clean_name, names.LONGEST_NAME)
            self.guests[id] = Guest(self._told_apart(name), _uuid(self.players[id]))
        return self.guests[id]

    def _told_apart(self, name: str) -> str:
        """Namesakes can be merged later, but one player could never be split in two."""
        numbered = (f"{name[: names.LONGEST_NAME - 6]} ({number})" for number in count(2))
        free = next(n for n in chain([name], numbered) if names.name_key(n) not in self.keys_taken)
        self.keys_taken.add(names.name_key(free))
        if free != name:
            self._warn(Refusal("namesake", name=name, other=free))
        return free

    def _place(self, id: str) -> str:
        if id not in self.places:
            typed = _text(self.locations.get(id, {}), "name")
            self.places[id] = self._fitted(typed, names.clean_place, names.LONGEST_PLACE)
        return self.places[id]

    def _score(self, score: object) -> float | None:
        try:
            return read_score(score)
        except Refusal as refusal:
            self._warn(refusal)
            return None

    def _fitted(self, typed: str, clean: Callable[[str], str], most: int) -> str:
        with suppress(Refusal):
            return clean(typed)
        text = clean(typed.strip()[: most - 1] + "…")
        self._warn(Refusal("shortened", start=text[:20], most=most))
        return text

    def _warn(self, cause: Refusal) -> None:
        self.remarks.warnings.append(Located("in_play", cause, play=self.number))


def _by_id(root: Record, field: str) -> dict[str, Record]:
    rows = [shapes.mapping(row, field) for row in shapes.array(root.get(field) or [], field)]
    return {id: row for row in rows if (id := _id(row.get("id")))}


def _id(value: object) -> str:
    """The same for 7, 7.0 and "7". Blank for what cannot be an id."""
    return str(value).removesuffix(".0") if type(value) in (int, float, str) else ""


def _our_game(game: Record) -> str | None:
    """Its name counts only where numbers cannot tell, since several games share a title."""
    bgg_id = _id(game.get("bggId")).lstrip("0")
    titles = {plain(_text(game, field)) for field in ("name", "bggName")}
    by_id = [key for key, ours in GAMES.items() if bgg_id == str(ours.bgg_id)]
    by_name = [
        key
        for key, ours in GAMES.items()
        if not (bgg_id and ours.bgg_id)
        and titles.intersection(map(plain, (ours.title, *ours.other_titles)))
    ]
    return next(iter(by_id + by_name), None)


def _seats(play: Record) -> list[Record]:
    rows = shapes.array(play.get("playerScores") or [], "playerScores")
    if len(rows) > MOST_SEATS:
        raise Refusal("too_many_seats", most=MOST_SEATS)
    seats = [shapes.mapping(row, "playerScores") for row in rows]
    if all(isinstance(seat.get("seatOrder"), int) and seat["seatOrder"] > 0 for seat in seats):
        seats.sort(key=lambda seat: seat["seatOrder"])
    return seats


def _when(value: object) -> tuple[date, datetime | None]:
    text = _id(value).strip()
    try:
        moment = datetime.fromisoformat(text.replace("/", "-")).replace(tzinfo=None, microsecond=0)
    except ValueError:
        raise Refusal("unreadable_date", value=shown(text)) from None
    check_year(moment, text)
    return moment.date(), moment if ":" in text else None


def _text(record: Record, field: str) -> str:
    value = record.get(field)
    return str(value) if type(value) in (str, int, float) else ""


def _clean_name(typed: str) -> str:
    """On one line. BG Stats allows a player with no name."""
    name = " ".join(names.clean_note(typed).splitlines())
    return names.clean_name(name) if names.name_key(name) else _NAMELESS


def _uuid(record: Record) -> str | None:
    uuid = record.get("uuid")
    usable = isinstance(uuid, str) and 0 < len(uuid) <= _LONGEST_UUID and uuid.isprintable()
    return uuid if usable else None

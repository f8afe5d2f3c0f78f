"""Reading plays of our games from a BG Stats file, as results only."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import chain, count
from typing import Any

from companion.exchange.bgstats import models
from companion.exchange.bgstats.writing import CUT_SHORT
from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.past_game import PastGame, Person
from companion.exchange.plays import PlayCleaner, our_game
from companion.exchange.typed import check_year, excerpt
from companion.games.refusal import Malformed, Refusal
from companion.games.result import MOST_SEATS, RESULT
from companion.store import names


def read(root: dict[str, Any], remarks: Remarks) -> Iterator[PastGame]:
    """Yield the plays of our games in a parsed BG Stats file, and count the others in `remarks`."""
    file = models.File.read(root, "file")
    reader = _Reader(file, remarks)
    for number, play in enumerate(file.plays, 1):
        try:
            game = reader.read(number, play)
        except Refusal as refusal:
            raise LocatedRefusal("in_play", refusal, play=number) from None
        if game:
            yield game
        else:
            remarks.other_games += 1


class _Reader:
    """A reader of plays. It reads a player or a place when a play of ours first refers to it."""

    def __init__(self, file: models.File, remarks: Remarks) -> None:
        self.cleaner = PlayCleaner(remarks)
        self.games = {
            game.id: our_game(game.bgg_id, [game.name, game.bgg_name])
            for game in file.games
            if game.id
        }
        self.players = {player.id: player for player in file.players if player.id}
        self.locations = {place.id: place.name for place in file.locations if place.id}
        self.people: dict[str, Person] = {}
        self.places: dict[str, str] = {}
        self.keys_taken: set[str] = set()

    def read(self, number: int, unread: object) -> PastGame | None:
        """Return play `number` as a result-only game, or None if it is not of one of our games."""
        self.cleaner.play = number
        if (id := models.AnyPlay.read(unread, "play").game_ref_id) not in self.games:
            raise Malformed("unknown_reference", field="gameRefId")
        if not (game := self.games[id]):
            return None
        play = models.Play.read(unread, "play")
        seats = _in_seat_order(play.player_scores)
        day, moment = _when(play.play_date or play.play_date_ymd)
        totals = [self.cleaner.score(seat.score) for seat in seats]
        winners = [index for index, seat in enumerate(seats) if seat.winner]
        return PastGame(
            game,
            seats=tuple(self._person(seat.player_ref_id) for seat in seats),
            options={},
            cells={RESULT: {"totals": totals, "winners": winners}},
            day=day,
            moment=moment,
            result_only=True,
            guests=[
                n for n, seat in enumerate(seats) if self.players[seat.player_ref_id].is_anonymous
            ],
            ended=play.comments.startswith(CUT_SHORT),
            place=self._place(play.location_ref_id),
            note=self.cleaner.note(play.comments.removeprefix(CUT_SHORT)),
            ignored=play.ignored,
            uuid=play.uuid,
        )

    def _person(self, id: str) -> Person:
        if id not in self.players:
            raise Malformed("unknown_reference", field="playerRefId")
        if id not in self.people:
            name = self.cleaner.name(self.players[id].name)
            name = name if self.players[id].is_anonymous else self._unique_name(name)
            self.people[id] = Person(name, self.players[id].uuid)
        return self.people[id]

    def _unique_name(self, name: str) -> str:
        """Reserve and return the name, with a number and a warning if it is already taken.

        Namesakes can be merged later, but one player could never be split in two.
        """
        numbered = (f"{name[: names.LONGEST_NAME - 6]} ({number})" for number in count(2))
        free = next(n for n in chain([name], numbered) if names.name_key(n) not in self.keys_taken)
        self.keys_taken.add(names.name_key(free))
        if free != name:
            self.cleaner.warn(Refusal("namesake", name=name, other=free))
        return free

    def _place(self, id: str) -> str:
        if id not in self.places:
            self.places[id] = self.cleaner.place(self.locations.get(id, ""))
        return self.places[id]


def _in_seat_order(scores: list[models.Score]) -> list[models.Score]:
    if len(scores) > MOST_SEATS:
        raise Refusal("too_many_seats", most=MOST_SEATS)
    ordered = all(score.seat_order > 0 for score in scores)
    return sorted(scores, key=lambda score: score.seat_order) if ordered else scores


def _when(typed: str) -> tuple[date, datetime | None]:
    """Parse a play's date, and return the day and, if a time is given, the local date and time."""
    text = typed.strip()
    try:
        moment = datetime.fromisoformat(text.replace("/", "-")).replace(tzinfo=None, microsecond=0)
    except ValueError:
        raise Refusal("unreadable_date", value=excerpt(text)) from None
    check_year(moment, text)
    return moment.date(), moment if ":" in text else None

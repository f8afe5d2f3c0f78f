"""Helpers for reading any other app's plays. A bad value gives a warning, but the play is kept."""

import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.scores import read_score
from companion.exchange.typed import normalise
from companion.games import GAMES
from companion.games.refusal import Refusal
from companion.store import names

_NAMELESS = "?"


def our_game(bgg_id: str, titles: Iterable[str]) -> str | None:
    """Return the key of our game with this BoardGameGeek id or one of these titles, or None.

    Titles count only if the play or our game has no id, since several games share a title.
    """
    bgg_id, named = bgg_id.lstrip("0"), set(map(normalise, titles))
    by_id = [key for key, ours in GAMES.items() if bgg_id == str(ours.bgg_id)]
    by_name = [
        key
        for key, ours in GAMES.items()
        if not (bgg_id and ours.bgg_id)
        and named.intersection(map(normalise, (ours.title, *ours.other_titles)))
    ]
    return next(iter(by_id + by_name), None)


@dataclass
class PlayCleaner:
    """A cleaner of a play's values, which warns about a bad value instead of refusing it."""

    remarks: Remarks
    play: int | str = 0
    """The number or id by which a warning names the play that is being read."""

    def name(self, typed: str) -> str:
        return self._fitted(unicodedata.normalize("NFC", typed), _clean_name, names.LONGEST_NAME)

    def place(self, typed: str) -> str:
        return self._fitted(typed, names.clean_place, names.LONGEST_PLACE)

    def note(self, typed: str) -> str:
        return self._fitted(typed, names.clean_note, names.LONGEST_NOTE)

    def score(self, score: object) -> float | None:
        """Parse a score, or warn and return None if it is unreadable."""
        try:
            return read_score(score)
        except Refusal as refusal:
            self.warn(refusal)
            return None

    def warn(self, cause: Refusal) -> None:
        self.remarks.warn(LocatedRefusal("in_play", cause, play=self.play))

    def _fitted(self, typed: str, clean: Callable[[str], str], most: int) -> str:
        """Clean the text. If `clean` refuses it, cut it to `most` characters and warn."""
        with suppress(Refusal):
            return clean(typed)
        text = clean(typed.strip()[: most - 1] + "…")
        self.warn(Refusal("shortened", start=text[:20], most=most))
        return text


def _clean_name(typed: str) -> str:
    """Return the name on one line, or "?" if it is blank, which other apps allow."""
    name = " ".join(names.clean_note(typed).splitlines())
    return names.clean_name(name) if names.name_key(name) else _NAMELESS

"""The moves that a table records while it plays a round.

Each is a JSON object, and the stored format:

- ``{"do": "board", "suit": "sea"}``: a card reached the trump board
- ``{"do": "lead", "seat": 0}``: trick-by-trick tracking begins with this leader
- ``{"do": "pledge", "seat": 1, "suit": "sky", "trees": 2}``
- ``{"do": "win", "seat": 2}``
- ``{"do": "lead_cards", "seat": 0}``: card-by-card tracking begins with this leader
- ``{"do": "card", "seat": 0, "card": "sea-5", "pledge": false}``
- ``{"do": "look_back"}``: shows past cards during the round, or hides them again
- ``{"do": "stop"}``: back to plain entry; the board stays
"""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.eternity.board import Board
from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import Suit, read_card
from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.following import Play
from companion.games.eternity.tricks import Pledge, Tricks
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal

_FIELDS: dict[str, dict[str, type]] = {
    "board": {"suit": str},
    "lead": {"seat": int},
    "pledge": {"seat": int, "suit": str, "trees": int},
    "win": {"seat": int},
    "lead_cards": {"seat": int},
    "card": {"seat": int, "card": str, "pledge": bool},
    "look_back": {},
    "stop": {},
}


def _well_formed(move: Value) -> bool:
    match move:
        case {"do": str(do), **rest} if do in _FIELDS:
            fields = {name: type(value) for name, value in rest.items()}
            return fields == _FIELDS[do] and ("suit" not in rest or rest["suit"] in tuple(Suit))
    return False


@dataclass(frozen=True)
class Tracking:
    deal: Deal
    board: Board
    moves: tuple[Value, ...] = ()
    tricks: Tricks | None = None
    cards: CardPlay | None = None
    looking_back: bool = False
    stopped: bool = False

    @property
    def in_play(self) -> Tricks | None:
        """The round's tricks while the players are still recording them one by one, else None."""
        return self.tricks if self.tricks and not (self.stopped or self.tricks.over) else None

    @property
    def completed(self) -> Tricks | None:
        """The round's tricks if the players have recorded every one of them, or else None."""
        return self.tricks if self.tricks and self.tricks.over else None

    def why_not_add_card(self) -> Refusal | None:
        """Return why no card may be added to the trump board by hand, or None if one may."""
        if self.board.started and self.tricks and not self.stopped:
            return Refusal("board_follows_tricks")
        if len(self.board.cards) == STARTING_CARDS + self.deal.most_pledges:
            return Refusal("board_full", most=self.deal.most_pledges)
        return None

    def why_not_lead(self) -> Refusal | None:
        """Return a refusal if it is too late to start recording each trick, or else None."""
        if self.tricks or len(self.board.cards) > STARTING_CARDS:
            return Refusal("too_late_to_track")
        return None

    def turn_at(self, position: int) -> int:
        """Return the seat that lays a card as move `position`, whether or not it has been made."""
        if not self.cards:
            raise Refusal("not_tracking")
        laid = sum(move["do"] == "card" for move in self.moves[: position - 1])
        return self.cards.rewound(laid).turn

    def play(self, move: Value) -> Self:
        """Validate a move, and return this record of a round's play with the move added to it."""
        if not _well_formed(move):
            raise Malformed("unknown_move")
        return replace(self._after(move), moves=(*self.moves, move))

    def _after(self, move: Value) -> Self:
        """Return a copy with the effect of a well-formed move, but without adding it to `moves`."""
        match move:
            case {"do": "board", "suit": str(suit)}:
                if refusal := self.why_not_add_card():
                    raise refusal
                board = self.board.add(Suit(suit))
                return replace(
                    self, board=board, cards=self.cards and replace(self.cards, board=board)
                )
            case {"do": "lead" | "lead_cards" as level, "seat": int(seat)}:
                self.deal.check_seat(seat)
                if refusal := self.why_not_lead():
                    raise refusal
                tricks = Tricks(self.deal, seat)
                cards = CardPlay(self.board, tricks) if level == "lead_cards" else None
                return replace(self, tricks=tricks, cards=cards)
            case {"do": "card", "seat": int(seat), "card": name, "pledge": bool(pledge)} if (
                self.cards
            ):
                self._open_trick()
                self.cards.check_unseen(card := read_card(name))
                cards = self.cards.play(Play(seat, card, pledge))
                return replace(self, cards=cards, tricks=cards.tricks, board=cards.board)
            case {"do": "look_back"} if self.cards:
                return replace(self, looking_back=not self.looking_back)
            case {"do": "pledge" | "win"} if self.cards:
                raise Refusal("tap_the_cards")
            case {"do": "pledge", "seat": int(seat), "suit": str(suit), "trees": int(trees)}:
                tricks = self._open_trick().pledge(Pledge(seat, Suit(suit), trees))
                tricks.placed(self.board)  # Refuse now a card that could never join its column.
                return replace(self, tricks=tricks)
            case {"do": "win", "seat": int(seat)}:
                tricks = self._open_trick()
                return replace(self, tricks=tricks.win(seat), board=tricks.placed(self.board))
            case {"do": "stop"}:
                if not self.in_play:
                    raise Refusal("not_tracking")
                return replace(self, stopped=True)
        raise Malformed("unknown_move")

    def _open_trick(self) -> Tricks:
        """Return the round's tricks so far, in order to add to the current one.

        Refuse if tricks are not being recorded, or the trump board lacks its starting cards.
        """
        if not self.in_play:
            raise Refusal("not_tracking")
        if not self.board.started:
            raise Refusal("starting_cards_first")
        return self.in_play

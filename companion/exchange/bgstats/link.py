"""The link that opens one play in the BG Stats app."""

import json
from datetime import UTC
from urllib.parse import quote

from companion.exchange.bgstats.writing import DATE_FORMAT, comments, moment_of
from companion.exchange.past_game import PastGame
from companion.games import GAMES

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_SOURCE = "Eternity Companion"

# Servers commonly refuse an address of more than 8,000 characters.
_ROUNDS_SENT = 20
_NOTE_BYTES = 300


def send_link(game: PastGame) -> str:
    """Return the link that opens this game as a new play in the BG Stats app.

    Every field is sent, since the Android app is said to reject a play that lacks some.
    """
    rules, standings = GAMES[game.game], game.standings
    play = {
        "sourceName": _SOURCE,
        "sourcePlayId": game.uuid,
        "playDate": f"{moment_of(game).astimezone(UTC):{DATE_FORMAT}}",
        "durationMin": 0,
        "location": game.place,
        "board": "",
        "comments": "\n".join([*_round_scores(game), _truncate_note(comments(game))]).strip(),
        "game": {
            "name": rules.title,
            "sourceGameId": game.game,
            "bggId": rules.bgg_id or 0,
            "highestWins": True,
            "noPoints": all(total is None for total in standings.totals),
        },
        "players": [
            {
                "name": game.seats[seat].name,
                "sourcePlayerId": game.seats[seat].uuid,
                "score": standings.totals[seat] or 0,
                "rank": standings.ranks[seat],
                "winner": seat in standings.winners,
                "startPlayer": False,
            }
            for seat in game.playing_order
        ],
    }
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _round_scores(game: PastGame) -> list[str]:
    """Return a line for each player, such as "Ana: 6 + 4 = 10", which suits any language."""
    rounds = game.scored_rounds
    lines = []
    for seat, name in enumerate(game.names if rounds else ()):
        terms = [str(round.points[seat]) for round in rounds[:_ROUNDS_SENT]]
        terms += ["…"] * (len(rounds) > _ROUNDS_SENT)
        lines.append(f"{name}: {' + '.join(terms)} = {game.standings.totals[seat]}")
    return lines


def _truncate_note(note: str) -> str:
    start = note.encode()[:_NOTE_BYTES].decode(errors="ignore")
    return note if start == note else f"{start}…"

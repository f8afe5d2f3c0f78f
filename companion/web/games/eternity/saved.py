"""The rounds as the server has them, for the phone to draw its own values over."""

from collections.abc import Sequence

from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.game import Value
from companion.web.games.eternity import words
from companion.web.games.eternity.round_form import spelled


def saved_rounds(pad: Pad, names: Sequence[str]) -> list[dict[str, Value]]:
    """Every round that was entered, and the open one."""
    last = max(len(pad.rounds), pad.open_round.number if pad.open_round else 0)
    return [_saved(pad, pad.round(number), names) for number in range(1, last + 1)]


def _saved(pad: Pad, round: Round, names: Sequence[str]) -> dict[str, Value]:
    tracking = round.tracking
    rows = {f"seats-{seat}": spelled(tally) for seat, tally in enumerate(round.tallies)}
    facts = {
        "rows": rows | {"last_trick": "" if round.last_trick is None else str(round.last_trick)},
        "points": pad.recorded(round),
        "written": round.written,
        "problem": bool(round.problem),
        "marked": round.marked,
        "on_paper": round.on_paper,
        "board": tracking.board.cards,
        "moves": len(tracking.moves),
        "following": bool(tracking.in_play),
        "followed": bool(tracking.completed),
        "so_far": tracking.in_play and tracking.in_play.tallies,
        "dealer": not round.written and words.dealer(pad, round.number, names),
        "who_deals": not round.written and words.who_deals(pad, round.number, names),
    }
    return {name: fact for name, fact in facts.items() if fact}

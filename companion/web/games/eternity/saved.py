"""The rounds as the server has them, for the phone to draw its own values over."""

from collections.abc import Sequence
from itertools import pairwise

from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.game import Value
from companion.web.games.eternity import words
from companion.web.games.eternity.round_form import spelled

MOST_ON_SHOW = 24


def columns_on_show(pad: Pad, in_hand: Round | None, around: int | None) -> list[Round]:
    """Of a long pad, only the latest, or those around a round. The one in hand is always there."""
    middle = around or (in_hand.number if in_hand else pad.last_round or 0)
    last = min(len(pad.columns), max(middle + MOST_ON_SHOW // 2, MOST_ON_SHOW))
    numbers = {
        *range(max(1, last - MOST_ON_SHOW + 1), last + 1),
        *([in_hand.number] if in_hand else []),
    }
    return [pad.round(number) for number in sorted(numbers)]


def saved_rounds(
    pad: Pad, columns: Sequence[Round], names: Sequence[str]
) -> dict[int, dict[str, Value]]:
    """By number. Each stretch that is not on show has its points together, under its last round."""
    last = max(len(pad.rounds), pad.open_round.number if pad.open_round else 0)
    saved = {round.number: _saved(pad, round, names) for round in columns if round.number <= last}
    counted = min(last, pad.last_round or last)
    for before, after in pairwise([0, *(n for n in saved if n <= counted), counted + 1]):
        if stretch := pad.rounds[before : after - 1]:
            points = zip(*(round.scored.points for round in stretch if round.scored), strict=True)
            saved[stretch[-1].number] = {"hidden": True, "points": list(map(sum, points))}
    return saved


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
        "tiles": tracking.board.tiles != pad.options.tiles and tracking.board.tiles,
        "board": tracking.board.cards,
        "moves": len(tracking.moves),
        "following": bool(tracking.in_play),
        "followed": bool(tracking.completed),
        "so_far": tracking.in_play and tracking.in_play.tallies,
        "dealer": not round.written and words.dealer(pad, round.number, names),
        "who_deals": not round.written and words.who_deals(pad, round.number, names),
    }
    return {name: fact for name, fact in facts.items() if fact}

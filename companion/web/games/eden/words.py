"""The text for Éden's colours, steps, moves and cells."""

from collections.abc import Mapping

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eden.board import EDEN, PRISON, is_white
from companion.games.eden.cells import RESULT
from companion.games.eden.moves import Do, Move, read_move
from companion.games.eden.options import read_options
from companion.games.eden.play import Play
from companion.games.eden.race import Race
from companion.games.game import Cell, Value
from companion.games.refusal import Refusal
from companion.messages.formats import listed
from companion.messages.refusals import explain
from companion.web.pad.screen import Names


def title() -> str:
    """Return the game's translated name."""
    return _("Jeu de l’Éden")


def modes() -> dict[str, str]:
    """Return the translated name of each of Éden's modes, by key."""
    return {"eden": title(), "eden_short": _("Éden, 3 tokens")}


def mode(options: Mapping[str, Value]) -> str:
    """Return the translated name of the mode that these options select."""
    return modes()["eden_short" if read_options(options).short else "eden"]


def options(options: Mapping[str, Value]) -> list[str]:
    """Return a phrase for each of Éden's options."""
    chosen = read_options(options)
    return [
        mode(options),
        _("Leave prison on any roll") if chosen.any_roll else _("Leave prison on a 6"),
        counters(chosen.stake),
        listed(map(colour_name, chosen.colours)),
    ]


def colour_name(colour: str) -> str:
    return {"red": _("Red"), "blue": _("Blue"), "green": _("Green"), "yellow": _("Yellow")}[colour]


def counters(count: int) -> str:
    """Return a phrase such as "3 counters"."""
    return ngettext("%(num)s counter", "%(num)s counters", count)


def place(step: int) -> str:
    """Name a step on the board: "Prison", "Eden" or its number."""
    return {PRISON: _("Prison"), EDEN: _("Eden")}.get(step) or str(step)


def route(move: Move) -> str:
    """Describe where a move starts and ends, such as "12 → 17"."""
    start = move.step or PRISON
    return f"{place(start)} → {place(start + move.roll)}"


def whereabouts(steps: tuple[int, ...]) -> str:
    """Describe where a player's tokens are, leaving out those that have reached Eden."""
    running = sorted(step for step in steps if PRISON < step < EDEN)
    jailed = steps.count(PRISON)
    parts = [_("%(count)s in prison", count=jailed)] if jailed else []
    if running:
        parts.append(_("on %(steps)s", steps=listed(map(str, running))))
    return " · ".join(parts)


def whose_turn(play: Play, names: Names) -> str:
    """Say who must roll, or choose a token, next."""
    name = names[play.turn]
    if not play.started:
        return _("%(name)s rolls to see who starts", name=name)
    if play.rolled:
        return _("%(name)s rolled %(roll)s. Which token moves?", name=name, roll=play.rolled)
    return _("%(name)s to roll", name=name)


def move_text(move: Move, names: Names) -> str:
    details = {"name": names[move.seat], "roll": move.roll}
    if move.do is Do.MOVE:
        return _("%(name)s rolled %(roll)s: %(route)s", route=route(move), **details)
    if move.do is Do.LOSE:
        return _("%(name)s rolled %(roll)s and cannot move", **details)
    return _("%(name)s rolled %(roll)s", **details)


def effect(race: Race, move: Move, names: Names) -> str:
    """Say whether a possible move makes a barrier, captures or ends on a safe square, else ""."""
    goal = (move.step or PRISON) + move.roll
    if (met := race.seat_at(goal)) == move.seat:
        return _("makes a barrier")
    if met is not None:
        return _("captures %(name)s", name=names[met])
    return "" if is_white(goal) else _("safe")


def blocked_tokens(race: Race, roll: int, names: Names) -> list[str]:
    """Return a sentence for each token that cannot move with this roll, saying why."""

    def told(step: int, refusal: Refusal) -> str:
        details = {"name": names[race.turn], "why": explain(refusal, names)}
        if step == PRISON:
            return _("%(name)s’s token stays in prison. %(why)s", **details)
        return _("%(name)s’s token on step %(step)s cannot move. %(why)s", step=step, **details)

    return [told(*held) for held in race.blocked_tokens(roll).items()]


def what_happened(play: Play, names: Names) -> list[str]:
    """Return sentences about the latest move's consequences, such as a capture or a tied roll."""
    opening, move, race = play.opening, play.latest, play.before
    if not (move and race):
        return [_("Everybody rolls once, and the highest roll starts.")]
    if move.do is Do.OPEN and play.started:
        return [_("%(name)s rolled highest, and starts.", name=names[play.turn])]
    if move.do is Do.OPEN:
        equals = listed(names[seat] for seat in opening.contenders)
        tie = _("%(names)s tied on %(roll)s, and roll again.", names=equals, roll=opening.tied_on)
        return [tie] if opening.tied_on else []
    met = None if move.step is None else race.seat_at(move.step + move.roll)
    if met is not None and met != move.seat:
        return [_("%(name)s’s token goes back to prison.", name=names[met])]
    chosen = move.do is Do.MOVE and len(race.movable(move.roll)) > 1
    return [] if chosen else blocked_tokens(race, move.roll, names)


def cell_name(cell: Cell, _names: Names) -> str:
    """Return the label, such as "Move no. 3", that the game log shows for a stored value's key."""
    match cell.split("/"):
        case ["move", number]:
            return _("Move no. %(number)s", number=number)
        case ["die", _number]:
            return _("The app’s roll")
    return _("Tokens in Eden")


def cell_value(_play: Play, cell: Cell, value: Value, names: Names) -> str:
    """Describe a stored move, die roll or result of Éden in words, for the game log."""
    if cell == RESULT:
        seats = zip(names, value, strict=True)
        return listed(_("%(name)s %(score)s", name=name, score=home) for name, home in seats)
    if cell.startswith("die/"):
        return str(value)
    return move_text(read_move(value, len(names)), names)

"""The order of the phases, and who goes first in each."""

from dataclasses import replace

from companion.games.eons.fusion import to_collect, yet_to_fuse
from companion.games.eons.universe import Phase, Universe
from companion.games.refusal import Refusal


def begin(universe: Universe, seat: int, clock: int) -> Universe:
    """Start the first cycle, with `seat` playing first and the clock at `clock`."""
    universe.check_phase(Phase.SETUP)
    seats = universe.order or tuple(universe.seats)
    clockwise = seats[seats.index(seat) :] + seats[: seats.index(seat)]
    return _new_cycle(replace(universe, order=clockwise, clock=clock))


def plan(universe: Universe, seat: int | None) -> Universe:
    """Mark a player as done with the card-drawing phase (PLAN), or everybody if `seat` is None.

    The app does not track hands, so one move may stand for all who have yet to draw.
    """
    if seat is None:
        universe.check_phase(Phase.PLAN)
        return replace(universe, waiting=())
    universe.check_turn(Phase.PLAN, seat)
    return universe.done(seat)


def cut_short(universe: Universe) -> Universe:
    """End the game early, with the victory points of the last complete scoring phase.

    Refuse if there has been none.
    """
    if universe.finished:
        return universe
    if not universe.accounts:
        raise Refusal("nothing_scored")
    counted = zip(universe.players, universe.accounts[-1], strict=True)
    players = tuple(replace(player, vp=vp) for player, vp in counted)
    return replace(universe, players=players, was_cut_short=True)


def advance_phase(universe: Universe) -> Universe:
    """Advance to the first phase, from this one on, in which somebody has something to do."""
    while universe.phase != Phase.OVER:
        if universe.phase in (Phase.FUSION, Phase.COLLECT):
            stars = yet_to_fuse if universe.phase == Phase.FUSION else to_collect
            busy = [seat for seat in reversed(universe.order) if stars(universe, seat)]
            universe = replace(universe, waiting=tuple(busy))
        if universe.waiting:
            break
        universe = _next_phase(universe)
    return universe


def _next_phase(universe: Universe) -> Universe:
    match universe.phase:
        case Phase.CREATE:
            return replace(universe, phase=Phase.ACCOUNT, waiting=universe.order, latest_card=None)
        case Phase.ACCOUNT:
            return _close_account(universe)
        case Phase.PLAN:
            return replace(universe, phase=Phase.FUSION)
        case Phase.FUSION:
            return replace(universe, phase=Phase.COLLECT)
        case Phase.COLLECT:
            return replace(universe, phase=Phase.PURCHASE, waiting=universe.order[::-1])
    return _new_cycle(universe)


def _close_account(universe: Universe) -> Universe:
    """End the scoring phase (ACCOUNT): record the victory points, and put the leader first.

    The game ends if its clock is at 0.
    """

    def merit(seat: int) -> tuple[int, int, int]:
        player = universe.players[seat]
        return player.vp, len(universe.bodies_of(seat)), player.essence

    order = tuple(sorted(universe.order, key=merit, reverse=True))  # Ties keep their order.
    return replace(
        universe,
        order=order,
        accounts=(*universe.accounts, tuple(player.vp for player in universe.players)),
        phase=Phase.PLAN if universe.clock else Phase.OVER,
        waiting=order if universe.clock else (),
    )


def _new_cycle(universe: Universe) -> Universe:
    return replace(
        universe,
        cycle=universe.cycle + 1,
        phase=Phase.CREATE,
        waiting=universe.order,
        players=tuple(replace(player, focus_moved=False) for player in universe.players),
        bodies=tuple(replace(b, fused=False) if b.fused else b for b in universe.bodies),
    )

"""The CREATE phase: playing cards, passing and moving the Focus."""

from dataclasses import replace

from companion.games.eons.bodies import Body, Tag
from companion.games.eons.cards import CARDS_IN_THE_BOX, Card, Cost, Kind
from companion.games.eons.places import DESTROYED, STOCKPILE, check_held, move_cubes, pay, remove
from companion.games.eons.universe import Phase, Played, Player, Universe
from companion.games.refusal import Refusal


def can_pay(player: Player, cost: Cost) -> bool:
    return player.essence >= cost.essence and player.reserve.holds(cost.cubes)


def play(universe: Universe, seat: int, card: Card, cost: Cost) -> Universe:
    """Play a card on the seat's turn: pay its cost, and create its body unless it is an event."""
    universe.check_turn(Phase.CREATE, seat)
    if cost.star and card.kind != Kind.STAR:
        raise Refusal("cubes_need_a_star")
    check_held(universe, cost.cubes, seat)
    body = Body(universe.moves + 1, seat, card)
    bodies = universe.bodies if card.kind == Kind.EVENT else (*universe.bodies, body)
    if len(bodies) > CARDS_IN_THE_BOX:
        raise Refusal("too_many_bodies", most=CARDS_IN_THE_BOX)
    universe = replace(
        universe,
        bodies=bodies,
        players=tuple(
            replace(p, focus_freed=False) if p.focus_freed else p for p in universe.players
        ),
        waiting=(*universe.waiting[1:], seat),
        latest_card=Played(seat, card),
        just_created=None if card.kind == Kind.EVENT else body.tag,
        turns=universe.turns + 1,
    )
    universe = move_cubes(universe, cost.star, seat, body.tag)
    universe = move_cubes(universe, cost.stockpile, seat, STOCKPILE)
    universe = move_cubes(universe, cost.destroyed, seat, DESTROYED)
    return pay(universe, seat, cost.essence)


def pass_turn(universe: Universe, seat: int) -> Universe:
    universe.check_turn(Phase.CREATE, seat)
    return replace(universe, just_created=None, turns=universe.turns + 1).done(seat)


def shielded(universe: Universe, body: Body, seat: int) -> bool:
    """Return whether `body` is safe from the cards of `seat`, by having a rival's Focus marker."""
    return universe.has_focus(body) and body.seat != seat


def destroy(universe: Universe, seat: int, body: Tag) -> Universe:
    """Destroy a body as the effect of the latest card, which `seat` must have played.

    The turn has already moved on, so this uses nobody's turn.
    """
    if not universe.latest_card or universe.latest_card.seat != seat:
        raise Refusal("not_the_latest_card", seat=seat)
    if shielded(universe, universe.body(body), seat):
        raise Refusal("focus_shields", body=body.name)
    return remove(universe, body)


def may_move_focus(universe: Universe, seat: int) -> bool:
    player, on_turn = universe.players[seat], universe.turn == seat
    return player.focus_freed or (
        universe.phase == Phase.CREATE and on_turn and not player.focus_moved
    )


def awaiting_focus(universe: Universe) -> Body | None:
    """Return the star or other body just created, if its owner may still put their Focus on it.

    The Focus is a marker that protects one body. Placing it is allowed even though the turn has
    moved on.
    """
    for body in universe.bodies:
        if body.tag == universe.just_created and not universe.players[body.seat].focus_moved:
            return body
    return None


def move_focus(universe: Universe, body: Tag) -> Universe:
    """Move a player's Focus marker onto one of their bodies. Refuse if they may not move it now."""
    new = awaiting_focus(universe)
    if not (may_move_focus(universe, body.seat) or (new and new.tag == body)):
        raise Refusal("focus_stays", seat=body.seat)
    return put_focus(universe, body)


def put_focus(universe: Universe, body: Tag) -> Universe:
    """Put a player's Focus marker on one of their bodies, without checking that they may now.

    This uses up the one such move that a phase allows, unless the marker's last body was just
    removed.
    """
    player = universe.players[body.seat]
    moved = player.focus_moved or not player.focus_freed
    return universe.with_player(
        body.seat, focus=universe.body(body).id, focus_moved=moved, focus_freed=False
    )

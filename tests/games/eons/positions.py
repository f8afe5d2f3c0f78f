"""Setting up positions through the rules. The cards are made up."""

from companion.games.eons.cards import Card, Cost, Kind
from companion.games.eons.cells import move_cell
from companion.games.eons.cubes import Cubes
from companion.games.eons.entries import proposal
from companion.games.eons.game import EONS
from companion.games.refusal import Refusal

SUN = Card("Sun", Kind.STAR, vp=2, essence=3, orbits=1)
ROCK = Card("Rock", Kind.PLANET, vp=1, essence=2)
GARDEN = Card("Garden", Kind.PLANET, vp=4)
HOLE = Card("Hole", Kind.OTHER, vp=5)
BLAST = Card("Blast", Kind.EVENT)


class Table:
    def __init__(self, players=2, first=0, clock=12, **options):
        self.now = EONS.start(players, options)
        self.move("begin", seat=first, clock=clock)

    def move(self, do, **details):
        self.now = EONS.apply(self.now, move_cell(self.now.moves + 1), {"do": do, **details})
        return self

    def play(self, card, seat=None, essence=0, **places):
        cost = Cost(essence, **{place: Cubes.of(**cubes) for place, cubes in places.items()})
        seat = self.now.turn if seat is None else seat
        return self.move("play", seat=seat, card=card.as_json(), cost=cost.as_json())

    def passes(self):
        return self.move("pass", seat=self.now.turn)

    def settle(self, seat, **chosen):
        return self.move(**proposal(self.now, seat) | chosen)

    def fuse(self, name, *steps):
        steps = [{"step": step.as_json(), "times": times} for step, times in steps]
        return self.move("fuse", star=self.tag(name), steps=steps)

    def adjust(self, what, whose, by):
        return self.move("adjust", what=what, whose=whose, by=by)

    def shift(self, source, target, **cubes):
        return self.move("shift", cubes=cubes, source=source, target=target)

    def until(self, phase):
        """Passing, taking each proposal, buying nothing, and letting stars die."""
        while (now := self.now).phase != phase:
            if now.phase == "create":
                self.passes()
            elif now.phase in ("account", "collect"):
                self.settle(now.waiting[0])
            elif now.phase == "plan":
                self.move("plan", seat=None)
            elif now.phase == "fusion":
                star = next(b for b in now.bodies_of(now.turn) if b.is_star and not b.fused)
                self.move("die", star=star.tag.as_json())
            else:
                self.move("buy", seat=now.turn, cubes={})
        return self

    def body(self, name):
        return next(body for body in self.now.bodies if body.card.name == name)

    def tag(self, name):
        return self.body(name).tag.as_json()

    def reserve(self, seat):
        return self.now.players[seat].reserve.counts


def refusal(action, *arguments, **details):
    try:
        action(*arguments, **details)
    except Refusal as refused:
        return refused.code
    return None

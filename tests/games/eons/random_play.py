"""Random legal play, which uses every kind of move."""

from companion.games.eons import account, create, entries, fusion, purchase
from companion.games.eons.cards import DESTINATIONS, YIELDS, Card, Kind
from companion.games.eons.cells import RESULT, move_cell
from companion.games.eons.cubes import NO_CUBES, PRICES, Cubes
from companion.games.eons.places import DESTROYED, STOCKPILE, cubes_at
from companion.games.eons.steps import LEAFLET_STEPS, Step

# Made up for the tests, like every card here.
FISSION = Step(Cubes.of(iron=2), Cubes.of(hydrogen=1, oxygen=2), essence=2)
STEPS = (*LEAFLET_STEPS, FISSION)


def options(players, random):
    clock = {"entropy": random.randint(1, 2 + players)} if random.random() < 0.8 else {}
    return clock | {"afresh": random.random() < 0.3}


def next_cells(state, random):
    if random.random() < 0.002:
        scores = [{"vp": random.randrange(9), "essence": random.randrange(3)} for _ in state.seats]
        return {RESULT: scores}
    by_hand = state.moves and random.random() < 0.12
    move = _by_hand(state, random) if by_hand else _BY_PHASE[state.phase](state, random)
    return {move_cell(state.moves + 1): move}


def _some(cubes, random):
    return Cubes(tuple(random.randint(0, count) for count in cubes.counts))


def _begin(state, random):
    return {"do": "begin", "seat": random.choice(state.seats), "clock": state.clock or 3}


def _create(state, random):
    seat, luck = state.turn, random.random()
    if state.latest_card and state.latest_card.card.kind == Kind.EVENT and luck < 0.6:
        by = state.latest_card.seat
        if exposed := [body for body in state.bodies if not create.shielded(state, body, by)]:
            return {"do": "destroy", "seat": by, "body": random.choice(exposed).tag.as_json()}
    if luck < 0.2 and state.bodies_of(seat) and create.may_move_focus(state, seat):
        return {"do": "focus", "body": random.choice(state.bodies_of(seat)).tag.as_json()}
    if luck > 0.9 and (new := create.awaiting_focus(state)):
        return {"do": "focus", "body": new.tag.as_json()}
    if luck > 0.55:
        return {"do": "pass", "seat": seat}
    kind, player = random.choice([Kind.STAR, *Kind]), state.players[seat]
    numbers = {name: random.randrange(4) for name in YIELDS[kind]}
    card = Card(f"{kind} {random.randrange(9)}", kind, **numbers)
    cost, left = {"essence": random.randint(0, min(player.essence, 1))}, player.reserve
    for place in DESTINATIONS:
        paid = {"star": kind == Kind.STAR, "stockpile": True, "destroyed": luck < 0.1}[place]
        part = _some(left, random) if paid else NO_CUBES
        cost[place], left = part.as_json(), left - part
    return {"do": "play", "seat": seat, "card": card.as_json(), "cost": cost}


def _together(state, random):
    move = entries.proposal(state, seat := random.choice(state.waiting))
    if move["do"] == "settle":
        planets = [body.id for body in account.needing_orbits(state, seat)]
        room = min(len(planets), account.orbits(state, seat))
        return move | {"planets": sorted(random.sample(planets, room))}
    stars = fusion.to_collect(state, seat)
    taken = [{"star": s.tag.as_json(), "cubes": _some(s.fresh, random).as_json()} for s in stars]
    return move | {"taken": taken}


def _plan(state, random):
    return {"do": "plan", "seat": random.choice([state.turn, None])}


def _fusion(state, random):
    star = random.choice(fusion.yet_to_fuse(state, state.turn))
    if not (possible := [step for step in STEPS if fusion.max_repeats(state, star, step)]):
        return {"do": "die", "star": star.tag.as_json()}
    step = random.choice(possible)
    times = random.randint(1, fusion.max_repeats(state, star, step))
    steps = [{"step": step.as_json(), "times": times}]
    return {"do": "fuse", "star": star.tag.as_json(), "steps": steps}


def _purchase(state, random):
    element = random.choice(list(PRICES))
    count = random.randint(0, purchase.most_to_buy(state, state.turn, element))
    return {"do": "buy", "seat": state.turn, "cubes": Cubes.of(**{element: count}).as_json()}


def _by_hand(state, random):
    seat, step = random.choice(state.seats), random.choice(STEPS).as_json()
    moves = [
        {"do": "limit", "cubes": random.randint(3, 12)},
        {"do": "adjust", "what": "vp", "whose": seat, "by": random.choice([-1, 2])},
        {"do": "adjust", "what": "essence", "whose": seat, "by": 3},
        {"do": "learn", "step": FISSION.as_json(), "replaces": random.choice([None, step])},
        {"do": "forget", "step": step},
    ]
    if state.clock:
        moves.append({"do": "adjust", "what": "clock", "whose": None, "by": -1})
    if state.bodies:
        body = (chosen := random.choice(state.bodies)).tag.as_json()
        focus = "give_focus" if state.has_focus(chosen) else "place_focus"
        moves += [{"do": do, "body": body} for do in ("remove", focus)]
        moves.append({"do": "adjust", "what": "vp", "whose": body, "by": 1})
    places = [STOCKPILE, DESTROYED, *state.seats, *(b.tag for b in state.bodies if b.is_star)]
    ends = random.sample(places, 2)
    if cubes := _some(cubes_at(state, ends[0]) & Cubes((2,) * 5), random):
        source, target = (end.as_json() if isinstance(end, tuple) else end for end in ends)
        moves += [{"do": "shift", "cubes": cubes.as_json(), "source": source, "target": target}] * 3
    return random.choice(moves)


_BY_PHASE = {
    "setup": _begin,
    "create": _create,
    "account": _together,
    "plan": _plan,
    "fusion": _fusion,
    "collect": _together,
    "purchase": _purchase,
}

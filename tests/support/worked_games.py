"""The games worked through in docs/rules.md, as (tricks, trees) by round and seat."""

NAMES = ["Ana", "Ben", "Chloé", "Dev"]

CLASSIC = [
    [(4, 4), (3, 2), (3, 4), (0, 0)],
    [(2, 1), (3, 3), (1, 1), (4, 5)],
    [(3, 3), (2, 2), (4, 2), (1, 1)],
]

FIRST_TO_20 = [
    [(4, 4), (3, 3), (3, 0)],
    [(3, 3), (3, 3), (4, 1)],
    [(5, 4), (2, 1), (3, 3)],
    [(4, 4), (4, 4), (2, 2)],
]

# Both end on 7, with 2 each in the last round.
DEAD_HEAT = [
    [(4, 3), (3, 2)],
    [(3, 2), (4, 3)],
    [(4, 2), (3, 2)],
]

# Impossible, since nobody pledges in a trick that they lead. A phone's three sums do not show it.
NO_ORDER_FITS = [(5, 10), (5, 10), (0, 0), (0, 0)]

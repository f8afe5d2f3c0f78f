"""Hypothesis strategies for tallies."""

from hypothesis import strategies as st

from companion.games.eternity.deal import DEALS


@st.composite
def shares(draw, total, players):
    cuts = sorted(draw(st.lists(st.integers(0, total), min_size=players - 1, max_size=players - 1)))
    return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]


@st.composite
def near_the_limit(draw):
    """Tricks, trees, leader and last trick, mostly with about as many pledges as can fit."""
    deal = DEALS[draw(st.integers(2, 5))]
    most = deal.most_pledges
    pledges = draw(st.integers(most - 2, most + 1) | st.integers(0, most))
    trees = [
        max(0, 2 * count - draw(st.integers(0, 1))) for count in draw(shares(pledges, deal.players))
    ]
    seat = st.none() | st.integers(0, deal.players - 1)
    return draw(shares(deal.tricks, deal.players)), trees, draw(seat), draw(seat)

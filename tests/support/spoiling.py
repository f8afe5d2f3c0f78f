"""Awkward values, and good ones spoiled in one place."""

from hypothesis import strategies as st

AWKWARD = ["", " ", "\0", "²", "٣", "-1", "1e9", "9" * 30, "NaN", "%s", "{{", "y", "0,0", "99,99"]
MEANINGFUL = [
    "sea",
    "sea-5",
    "sky 2",
    "card",
    "pledge",
    "win",
    "lead",
    "lead_cards",
    "stop",
    "race",
]
TEXT = st.sampled_from(AWKWARD + MEANINGFUL) | st.integers(-1, 12).map(str) | st.text(max_size=50)
ATOMS = st.none() | st.booleans() | st.integers(-1, 12) | st.integers() | st.floats() | TEXT
JSON = st.recursive(
    ATOMS | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=6,
)


@st.composite
def spoiled(draw, value):
    """The value with one part, at any depth, replaced or left out."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 5)) == 0:
        return draw(JSON)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 5)):
        copy[key] = draw(spoiled(value[key]))
    else:
        del copy[key]
    return copy

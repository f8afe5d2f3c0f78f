"""Entering and reading cards on a phone without scripts."""

from companion.referee import to_record


def by_card(phone, start=("Sky", "Sky")):
    for suit in start:
        phone.tap(suit, ".suits")
    return phone.tap("Ana", "#lead-1", do="lead_cards")


def lay(phone, text):
    """A star marks a pledge."""
    for word in text.split():
        phone.tap("1", "#deck", card=word.rstrip("*"), **({"pledge": "y"} if "*" in word else {}))
    return phone


def faces(phone, within):
    return [face.attrs["aria-label"] for face in phone.page.css(f"{within} .face[aria-label]")]


def lay_round(phone, round):
    """Enter a whole round that seat 0 led, card by card."""
    record = to_record(round)
    by_card(phone, [card.split("-")[0].title() for card in record["start"]])
    return lay(phone, " ".join(play["card"] + "*" * play["pledge"] for play in record["plays"]))

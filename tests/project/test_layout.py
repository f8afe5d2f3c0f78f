"""What the import check cannot see."""

import re

from companion.store.db.folder import ROOT

SOURCE = sorted((ROOT / "companion").rglob("*.py"))
ETERNITYS_WORDS = re.compile(r"(?<![a-z])(tricks?|trees|trump|harmony|pledge)(?![a-z])", re.I)


def test_code_that_all_games_share_does_not_speak_of_eternity():
    templates = [*(ROOT / "templates/pad").rglob("*.*")]
    places = {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in SOURCE + templates}
    speaking = [place for place, text in places.items() if ETERNITYS_WORDS.search(text)]
    assert len(speaking) > 20
    assert [place for place in speaking if not re.search("eternity|eden", place)] == []

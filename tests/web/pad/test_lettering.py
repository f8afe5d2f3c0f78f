"""Fitting text into a picture."""

import pytest

from companion.web.pad.lettering import wrap_to_width


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("A win for Hazel.", ["A win", "for", "Hazel."]),
        ("優勝はHazelです。", ["優勝は", "Hazelで", "す。"]),
        ("三回連続、「勝利」です", ["三回連", "続、「勝", "利」です"]),
        ("WWWWWW wins", ["WWW…", "wins"]),
        ("", []),
    ],
)
def test_lines_break_between_words_and_keep_their_punctuation(text, lines):
    assert wrap_to_width(text, 4) == lines

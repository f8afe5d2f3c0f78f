"""From bytes to text."""

import pytest

from tests.support.reading import results, why_not

SHEET = "Date;Joueur;Points\r\n2026-03-14;{};17\r\n2026-03-14;{};12\r\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1252", ("Chloé", "François")), ("cp932", ("ゆうき", "さくら"))]
    + [(encoding, ("Chloé", "ゆうき")) for encoding in UNICODE],
)
def test_the_usual_ones_are_recognised(encoding, names):
    assert results(SHEET.format(*names).encode(encoding)) == ["{} 17* {} 12".format(*names)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["😀🎉🎉", "O’Neil — «Jo»", "Иван", "李", "Łukasz", "محمد", "Zoë"])
def test_utf_8_is_not_taken_for_anything_else(encoding, name):
    assert results(SHEET.format(name, "Ben").encode(encoding)) == [f"{name} 17* Ben 12"]


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "Иван"), ("Mac-Roman", "Zoë")])
def test_any_other_can_be_named(encoding, name):
    data = SHEET.format(name, "Ben").encode(encoding)
    assert results(data, encoding=encoding) == [f"{name} 17* Ben 12"]


@pytest.mark.parametrize(
    ("data", "encoding", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "text"),
        (b"", None, "no row of column headings"),
        (b"Zo\xe9", "utf-8", "with the text encoding “utf-8”"),
        (b"Zoe", "klingon", "no encoding called “klingon”"),
        (b"Zoe", "hex", "no encoding called “hex”"),
    ],
)
def test_what_cannot_be_read_says_why(data, encoding, words):
    assert words in why_not(data, encoding=encoding)

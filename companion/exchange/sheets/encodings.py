"""From bytes to text, when the file does not say how it was saved.

A score sheet may have only three accented letters, too few for a statistical detector. But they
are in names and headings, so the right encoding is the one that makes them look like words.
"""

import codecs
import re
from contextlib import suppress
from itertools import islice

from companion.games.refusal import Refusal

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LEGACY = ("cp1252", "mac_roman", "cp932", "euc_jp", "cp850")
"""The likeliest first."""

_LEADING_MARKS = re.compile(rb"\A(?:\xef\xbb\xbf)*+")
_CONTROLS = re.compile(b"[\0-\x08]")
_UTF8_ACCENT = re.compile(rb"[A-Za-z]\xc3[\x80-\xbf]|\xc3[\x80-\xbf][a-z]")
_WORD = re.compile(rb"[\x40-\xff]+")
_WORDS_READ = 2000

_SMALL, _CAPITAL = "ß-öø-ÿœšž", "À-ÖØ-ÞŒŠŽŸ"
_LATIN = f"A-Za-z{_SMALL}{_CAPITAL}"
_JAPANESE = "\u3000-\u30ff\u4e00-\u9fff\uff01-\uff9f"
_SIGNS = "\xa0«»°º€£¥×·•§©®¡¿‘’“”–—…→★☆○◯◎♪※①-⑳"  # noqa: RUF001
_ODDITIES = [
    re.compile(pattern)
    for pattern in (
        f"[^\0-\x7f{_LATIN}{_JAPANESE}{_SIGNS}]",
        f"[a-z{_SMALL}][{_CAPITAL}]|[{_SMALL}][A-Z]",
        f"[A-Z][{_CAPITAL}][A-Z]?[a-z]|Ž(?![A-Za-z])",
        f"(?!éé|ää|öö|ç[ãõ]|[öü]ß)[{_SMALL}{_CAPITAL}](?=[{_SMALL}{_CAPITAL}])",
        f"[a-z][{_JAPANESE}]|[{_JAPANESE}][a-z]",
        f"(?![\xa0’‘“«¡¿])[{_SIGNS}][{_LATIN}]",  # noqa: RUF001
        f"[{_LATIN}][‘“«¡¿]|[{_SMALL}{_CAPITAL}](?![\xa0’”»…])[{_SIGNS}]",  # noqa: RUF001
        "[\uff61-\uff9f][\u4e00-\u9fff]|[\u4e00-\u9fff][\uff61-\uff9f]",
    )
]


def as_utf8(data: bytes) -> bytes:
    """Not as a str, in which one emoji would make every letter of the file take four bytes."""
    text = _LEADING_MARKS.sub(b"", _decode(data).encode(), count=1).rstrip(b"\0\x1a\r\n")
    if _CONTROLS.search(text):
        raise Refusal("binary_file")
    return text


def _decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Refusal("workbook")
    if encoding := _evident(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise Refusal("unknown_encoding") from None
    if b"\0" in data:
        raise Refusal("binary_file")
    return _guess(data)


def _evident(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 pads every digit and separator with a zero, always on the same side.
    start = data[:4000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 10 + 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guess(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    found = (word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    words = b" ".join(set(islice(found, _WORDS_READ)))
    readings = {encoding: words.decode(encoding, "replace") for encoding in _LEGACY}
    for encoding in sorted(readings, key=lambda encoding: _cost(readings[encoding])):
        odd, foreign = _oddities(readings[encoding]), _foreign(readings[encoding])
        if odd > max(1, foreign / 2) or (odd and _UTF8_ACCENT.search(words)):
            break
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise Refusal("unknown_encoding")


def _cost(reading: str) -> int:
    """Fewer letters are likelier, since two bytes seldom make one by accident."""
    return 3 * _oddities(reading) + _foreign(reading)


def _oddities(reading: str) -> int:
    return sum(len(pattern.findall(reading)) for pattern in _ODDITIES)


def _foreign(reading: str) -> int:
    return len(reading) - len(reading.encode("ascii", "ignore"))

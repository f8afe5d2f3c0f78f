"""Detecting a file's text encoding and converting it to UTF-8."""

import re

from companion.games.refusal import Refusal

# Left to choose among all that it knows, the detector misreads most small Western sheets.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LIKELY += ["cp1252", "mac_roman", "cp850", "cp932", "euc_jp"]

_LEADING_MARKS = re.compile(rb"\A(?:\xef\xbb\xbf)*+")
_CONTROLS = re.compile(b"[\0-\x08]")


def as_utf8(data: bytes, encoding: str | None = None) -> bytes:
    """Convert text to UTF-8 bytes, detecting its encoding if none is given.

    Refuse binary data. The result is not a str, in which one emoji would make every letter of the
    file take four bytes.
    """
    encoding = encoding or _detect_encoding(data)
    try:
        text = data.decode(encoding).encode()
    except LookupError:
        raise Refusal("no_such_encoding", encoding=encoding) from None
    except ValueError:
        raise Refusal("wrong_encoding", encoding=encoding) from None
    text = _LEADING_MARKS.sub(b"", text, count=1).rstrip(b"\0\x1a\r\n")
    if _CONTROLS.search(text):
        raise Refusal("binary_file")
    return text


def _detect_encoding(data: bytes) -> str:
    """Detect the data's encoding.

    This is a separate function so that the detector's copy of the text is freed before we make
    ours.
    """
    from charset_normalizer import from_bytes  # Imported here, as the server never needs it.

    if (best := from_bytes(data, cp_isolation=_LIKELY).best()) is None:
        raise Refusal("unknown_encoding")
    return best.encoding

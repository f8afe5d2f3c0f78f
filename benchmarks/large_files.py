"""Time imports of files at the size limit that are built to be slow or to fill memory. Linux only.

Each goes through `companion import --dry-run`, with an ordinary small CSV file as the baseline.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from companion.exchange.limits import LARGEST_FILE

HEADER = b"match,date,player,total\n"
PLAYS = b'{"games":[{"id":1,"name":"Eternity"}],"players":[],"locations":[],"plays":['
ARCHIVE = b'{"format":"companion-archive","version":1,"players":[],"tables":['

# Each file is given as its start, a part that is repeated up to the size limit, and its end.
FILES = {
    "a small sheet": (HEADER + b"1,2026-01-01,Ana,5\n1,2026-01-01,Ben,7\n", b"", b""),
    "rows to skip": (HEADER, b"1,x,,\n", b""),
    "empty rows": (HEADER, b"\n", b"1,2026-01-01,Ana,5\n"),
    "commas": (HEADER, b",", b""),
    "rows of commas": (HEADER, b"," * 10_000 + b"\n", b""),
    "one open quote": (HEADER + b'"', b"a\n", b""),
    "one match": (HEADER, b"1,2026-01-01,Ana,5\n", b""),
    "Windows-1252": (HEADER, b"1,x,Chlo\xe9" + b" " * 60 + b",\n", b""),
    "Shift JIS": (HEADER, ("1,x," + "山田太郎" * 9 + ",\n").encode("cp932"), b""),
    "emoji": (HEADER + "1,x,🌳,\n".encode(), b"1,x," + b"a" * 60 + b",\n", b""),
    "empty plays": (PLAYS, b"{},", b"{}]}"),
    "one long play": (PLAYS + b'{"playerScores":[', b"{},", b"{}]}]}"),
    "nested lists": (PLAYS, b"[", b""),
    "empty tables": (ARCHIVE, b"{},", b"{}]}"),
}


def try_file(path: Path) -> tuple[float, float, str]:
    """Dry-run an import, and return its seconds, peak megabytes and last line of output."""
    command = [sys.executable, "-m", "companion", "import", str(path), "--group", "A", "--dry-run"]
    settings, started = {"COMPANION_DATA": str(path.parent)}, perf_counter()
    with tempfile.TemporaryFile("w+") as said:
        process = subprocess.Popen(command, env=settings, stdout=said, stderr=said)
        usage = os.wait4(process.pid, 0)[2]
        said.seek(0)
        lines = said.readlines()
    assert "Traceback (most recent call last):\n" not in lines, lines[-1]
    return perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, lines[-1][:90].strip()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path, usual = Path(folder, "file"), None
        for name, (start, middle, end) in FILES.items():
            times = (LARGEST_FILE - len(start + end)) // max(len(middle), 1)
            path.write_bytes(start + middle * times + end)
            seconds, megabytes, said = try_file(path)
            usual = usual or seconds
            print(f"{name:15}{seconds / usual:6.1f} times as long{megabytes:6.0f} MB  {said}")

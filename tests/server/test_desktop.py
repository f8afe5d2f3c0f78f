"""Starting by double click, and the welcome page that opens."""

import re
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest

from companion.store.db.folder import ROOT
from tests.support.servers import on_a_terminal


@pytest.mark.parametrize("options", [[], ["--no-browser"]])
def test_a_terminal_gets_the_welcome_page(tmp_path, options):
    with on_a_terminal(tmp_path, *options) as said:
        [url] = re.findall(r"http://\S+/welcome/\S+", said)
        with urlopen(url) as page:
            assert b"Companion is running" in page.read()
        opened, deadline = tmp_path / "opened", time.monotonic() + 20
        while not (options or (opened.exists() and url in opened.read_text())):
            assert time.monotonic() < deadline
            time.sleep(0.02)
    assert opened.exists() != bool(options)


def test_a_log_gets_no_welcome_page(server):
    assert "/welcome/" not in server.greeting


def double_click_on_a_mac(folder, python):
    """Run a copy of the launcher on a computer whose only Python is this shell script."""
    (folder / "python3").write_text(f"#!/bin/sh\n{python}")
    (folder / "python3").chmod(0o700)
    (folder / "dirname").symlink_to("/usr/bin/dirname")
    launcher = folder / "Start on Mac.command"
    launcher.write_bytes((ROOT / launcher.name).read_bytes())
    run = {"env": {"PATH": str(folder)}, "input": "\n", "capture_output": True, "text": True}
    return subprocess.run(["/bin/sh", launcher], **run)


@pytest.mark.skipif(sys.platform == "darwin", reason="The launcher would find the Mac's Python.")
@pytest.mark.parametrize(
    ("python", "said"),
    [("exit 1", "python.org/downloads"), ('[ "$1" = -c ] || ! echo "Ran $1"', "deploy/launch.py")],
)
def test_the_mac_launcher_says_what_went_wrong_and_waits(tmp_path, python, said):
    result = double_click_on_a_mac(tmp_path, python)
    assert (result.returncode, said in result.stdout) == (1, True)
    assert result.stdout.endswith("Press Return to close this window.")


def test_an_update_that_cannot_be_installed_starts_the_earlier_copy(tmp_path):
    for name, text in {
        "deploy/launch.py": (ROOT / "deploy/launch.py").read_text(),
        "deploy/venv.py": "def create(folder, **options): raise OSError(f'No room for {folder}')",
        "pyproject.toml": "",
        ".installed/stamp": "of an earlier edition",
        ".installed/bin/python": "#!/bin/sh\necho Earlier copy",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o700)
    said = subprocess.check_output([sys.executable, tmp_path / "deploy/launch.py"], text=True)
    assert ".installing" in said
    assert "Earlier copy" in said

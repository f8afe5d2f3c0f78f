"""Install Companion if need be, and start it. The launchers for Windows and macOS run this.

It is installed as a package, so its games are in the user's own data folder, and outlast this one.
"""

import hashlib
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".installed"
PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
STAMP = ENVIRONMENT / "stamp"


def edition() -> str:
    """Return a hash that changes with Companion's files, their folder, or the Python in use."""
    folders = (ROOT / name for name in ("companion", "static", "templates"))
    files = (
        path for folder in folders for path in folder.rglob("[!.]*.*") if path.suffix != ".pyc"
    )
    whole = hashlib.sha256(f"{ROOT} {sys.executable} {sys.version}".encode())
    for path in sorted([ROOT / "pyproject.toml", *files]):
        whole.update(path.read_bytes())
    return whole.hexdigest()


def install() -> None:
    """Install into a new folder, which replaces the old one only once that has worked."""
    print("Installing Companion. This needs the internet once, and takes a minute or two.")
    venv.create(new := ROOT / ".installing", clear=True, with_pip=True)
    # A ready-made older release of a library beats a newer one that would need a compiler.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    subprocess.run([new / PYTHON, "-m", "pip", "install", *options, ROOT], check=True)
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    new.rename(ENVIRONMENT)


def main() -> int:
    try:
        if not STAMP.exists() or STAMP.read_text() != edition():
            install()
            STAMP.write_text(edition())
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Companion could not be installed: {error}")
        print("Check that this computer is on the internet, and then try again.")
        if not (STAMP.exists() and (ENVIRONMENT / PYTHON).exists()):
            return 1
        print("Meanwhile, the copy that was installed earlier will start.")
    # Ctrl-C reaches the server too, and this waits for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    command = [str(ENVIRONMENT / PYTHON), "-P", "-m", "companion", *sys.argv[1:]]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

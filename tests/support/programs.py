"""Other programs that some tests need."""

import os
import shutil
import socket

import pytest

from companion.store.db.folder import ROOT

_PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(ROOT / ".venv/programs/bin")])


def program(name):
    """Without it the test is skipped, or fails in CI."""
    if not (found := shutil.which(name, path=_PATH)):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"No {name}: .ci/run shows how to install it.")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]

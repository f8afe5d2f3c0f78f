import os
import signal
import subprocess
import sys

import pytest

from companion.referee.worker import in_worker


def test_calls_run_in_one_other_process_of_lower_priority():
    assert in_worker(os.getpid) == in_worker(os.getpid) != os.getpid()
    assert in_worker(os.nice, 0) > os.nice(0)


def test_a_worker_that_failed_or_was_killed_is_replaced():
    with pytest.raises(EOFError):
        in_worker(int, "not a number")
    os.kill(killed := in_worker(os.getpid), signal.SIGKILL)
    os.waitid(os.P_PID, killed, os.WEXITED | os.WNOWAIT)
    assert in_worker(os.getpid) != killed


def test_the_worker_ends_when_its_server_is_killed():
    script = (
        "import os; from companion.referee.worker import in_worker;"
        "print(in_worker(abs, -1), flush=True); os.kill(os.getpid(), 9)"
    )
    # The worker shares the server's standard error, so this returns only once both have ended.
    server = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30)
    assert (server.stdout, server.stderr) == (b"1\n", b"")

"""The process in which a server's bots think, at a low priority, so that scores are saved first.

It starts when it is first needed, and ends with the server. Only it loads NumPy.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_one_at_a_time = threading.Lock()


def in_worker(
    function: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """Call the function in the worker process, and return its result.

    If it fails, the worker logs why and ends, this raises EOFError, and the next call starts anew.
    """
    with _one_at_a_time:
        if _process().poll() is not None:
            _process.cache_clear()
        process = _process()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(pickle.dumps((function, args, kwargs)))
            process.stdin.flush()
            result: _Result = pickle.load(process.stdout)
        except EOFError:
            process.communicate()
            raise
        return result


@cache
def _process() -> subprocess.Popen[bytes]:
    # A process pool would import the whole server again, and would outlive one that is killed.
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _answer_calls() -> None:
    """Answer each call that arrives on standard input, until the server closes it or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*args, **kwargs), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_calls()

"""Starting Companion's processes quickly, by forking one that has already imported everything.

A new interpreter spends over a second on imports, and the tests start a hundred processes.
"""

import os
import runpy
import sys
import warnings
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.reduction import DupFd

from flask import Flask
from jinja2 import FileSystemBytecodeCache

FORKS = get_context("forkserver")
FORKS.set_forkserver_preload(["__main__", __name__, "companion.cli"])


class Fork:
    """Runs `python -m MODULE ARGUMENTS`, with as much of Popen's interface as the tests use."""

    def __init__(self, command, env, input=""):
        self.stdout, child_stdout = _pipe()
        child_stdin, stdin = _pipe()
        with stdin:
            stdin.write(input)
        with child_stdin, child_stdout:
            files = [_Inherited(child_stdin.fileno()), _Inherited(child_stdout.fileno())]
            module = command[command.index("-m") + 1 :]
            arguments = module, dict(env), [*files, _Inherited(2)], Flask.jinja_options
            self._process = FORKS.Process(target=_run_module, args=arguments)
            self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode


def run(command, input, **_):
    """Stands in for subprocess.run."""
    process = Fork(command, os.environ, input)
    with process.stdout:
        process.wait()


class CompiledTemplates(FileSystemBytecodeCache):
    """Templates that one process compiles for all the others."""

    def dump_bytecode(self, bucket):
        with suppress(OSError):  # A test has filled this server's disk.
            super().dump_bytecode(bucket)


class _Inherited:
    """A file descriptor that is sent to the new process when it is pickled."""

    def __init__(self, descriptor):
        self.descriptor = descriptor

    def __reduce__(self):
        return _detach, (DupFd(self.descriptor),)


def _detach(duplicate):
    return duplicate.detach()


def _pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading, encoding="utf-8"), os.fdopen(writing, "w", encoding="utf-8")


def _run_module(arguments, env, descriptors, jinja_options):
    Flask.jinja_options = jinja_options  # They hold the cache of compiled templates.
    for standard, descriptor in enumerate(descriptors):
        os.dup2(descriptor, standard)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = arguments
    sys.stdin, sys.stdout = os.fdopen(0, encoding="utf-8"), os.fdopen(1, "w", encoding="utf-8")
    warnings.filterwarnings("ignore", module="runpy")
    runpy.run_module(arguments[0], run_name="__main__")

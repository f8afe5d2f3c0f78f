"""Several server processes on one socket."""

import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess


def run_workers(count: int, work: Callable[[], None]) -> None:
    """Until Ctrl-C or SIGTERM. A worker that dies is replaced. `work` must be picklable."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    with suppress(KeyboardInterrupt):
        while True:
            workers = [worker for worker in workers if worker.is_alive()]
            while len(workers) < count:
                workers.append(_spawn(work))
            wait([worker.sentinel for worker in workers])
            time.sleep(1)  # One that cannot start must not be restarted in a tight loop.
    for running in workers:
        running.terminate()
    for running in workers:
        running.join()


def _spawn(work: Callable[[], None]) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=[work])
    # It inherits this, so Ctrl-C while it is still importing is left to us to pass on.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
    finally:
        signal.signal(signal.SIGINT, before)
    return worker


def _work(work: Callable[[], None]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    work()


def _end_with_parent() -> None:
    """If it is killed outright, no orphan may go on holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)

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
                worker = multiprocessing.get_context("spawn").Process(target=_work, args=[work])
                worker.start()
                workers.append(worker)
            wait([worker.sentinel for worker in workers])
            time.sleep(1)  # One that cannot start must not be restarted in a tight loop.
    for running in workers:
        running.terminate()
    for running in workers:
        running.join()


def _work(work: Callable[[], None]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        work()


def _end_with_parent() -> None:
    """If it is killed outright, no orphan may go on holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)

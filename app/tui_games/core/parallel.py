"""Work that is shared among all of the machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

MOST_WORKERS = 60
"""The largest process pool that Windows allows."""

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def worker_count(jobs: int) -> int:
    """Return how many processes to start for so many jobs: at most one for each core."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":  # On Linux, a process may be allowed only some of the cores.
        cores = len(os.sched_getaffinity(0))
    return min(cores, jobs, MOST_WORKERS)


@contextmanager
def parallel_map(workers: int) -> Iterator[Map]:
    """Provide a `map` that runs in several processes. An error, or Ctrl+C, ends them at once.

    Each worker process imports the main module, so a script that calls this function must do so
    under `if __name__ == "__main__"`.
    """

    def map_in_pool(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """Hand every item to the pool at once, and give the results in the items' order."""
        with _ctrl_c_blocked():  # The pool starts its processes here, as it needs them.
            futures = [pool.submit(function, item) for item in items]
        return (future.result() for future in futures)

    if workers <= 1:
        yield map  # The built-in `map`, which needs no other process.
        return
    context = multiprocessing.get_context("spawn")  # The only method that every system has.
    with ProcessPoolExecutor(workers, mp_context=context, initializer=_set_up_worker) as pool:
        try:
            yield map_in_pool
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _set_up_worker() -> None:
    """Make a new worker ignore Ctrl+C, which its parent handles, and end when the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    watcher = threading.Thread(target=_end_with_the_parent, daemon=True)
    watcher.start()


def _end_with_the_parent() -> None:
    """Wait for the parent process to end, and then end this worker so that it is not left idle."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        signal.raise_signal(signal.SIGTERM)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Hold back Ctrl+C until the `with` block ends. Windows cannot, so there this does nothing.

    A worker that is started inside the block inherits the setting, so Ctrl+C cannot make the worker
    print a traceback while it is starting.
    """
    if sys.platform == "win32":
        yield
    else:
        previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)

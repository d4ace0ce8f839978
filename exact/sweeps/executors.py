"""Map a function over tasks: here, on several processes, or on a Dask cluster. Results come in order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from exact.files import uninterrupted

T = TypeVar("T")
R = TypeVar("R")

RETRIES = 3
CONNECT_SECONDS, WORKER_SECONDS = 10, 120


def cores() -> int:
    """Those that this process may use, within any container's quota."""
    import loky

    return int(loky.cpu_count())


class Executor:
    """Runs the tasks in this process."""

    count = 1

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        return map(function, tasks)

    def close(self) -> None:
        pass


class _Remote(Executor):
    pool: Any

    def restart(self) -> None:
        raise NotImplementedError

    def submit(self, function: Callable[[T], R], task: T) -> Any:
        return self.pool.submit(function, task)

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Only a few tasks for each worker are under way at once, so memory does not grow with their number."""
        waiting, window, futures, losses = iter(tasks), deque[T](), deque[Any](), 0
        while True:
            window += islice(waiting, 4 * self.count - len(window))
            if not window:
                return
            try:
                for task in islice(window, len(futures), None):
                    futures.append(self.submit(function, task))
                result = futures.popleft().result()
            except BrokenExecutor:
                if (losses := losses + 1) > RETRIES:
                    raise ChildProcessError("workers keep dying on one task; is memory short?") from None
                futures.clear()
                self.restart()
                continue
            window.popleft()
            losses = 0
            yield result


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes started here inherit a blocked SIGINT, so Ctrl-C cannot hit them before `_follow` has run."""
    with uninterrupted(), ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            resource_tracker.ensure_running()  # if it started later, it would lift the block
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class _Processes(_Remote):
    def __init__(self, count: int) -> None:
        self.count, self.pool = count, None
        self.restart()

    def restart(self) -> None:
        import loky

        self.close()
        with uninterrupted():
            self.pool = loky.ProcessPoolExecutor(self.count, initializer=_follow, initargs=(os.getpid(),))

    def submit(self, function: Callable[[T], R], task: T) -> Any:
        with _deaf_children():  # the pool starts its workers on demand
            return super().submit(function, task)

    def close(self) -> None:
        if self.pool:
            with uninterrupted():
                self.pool.shutdown(kill_workers=True)


class _Cluster(_Remote):
    """The scheduler itself moves the tasks of a lost worker to another."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ValueError(
                "--scheduler needs Dask: install this package with its extra, [cluster]"
            ) from None
        self.client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        self.client.wait_for_workers(1, timeout=WORKER_SECONDS)
        self.count = max(1, sum(self.client.nthreads().values()))
        self.pool = self.client.get_executor(pure=False)

    def close(self) -> None:
        self.client.close()


@contextmanager
def executor(
    jobs: int | None = None, scheduler: str | None = None, brief: bool = False
) -> Iterator[Executor]:
    """By default all cores; but `brief` work would be over before other processes had started."""
    if scheduler and jobs:
        raise ValueError("give --jobs or --scheduler, not both: a cluster has its own workers")
    count = jobs or (1 if brief or scheduler else cores())
    chosen = _Cluster(scheduler) if scheduler else _Processes(count) if count > 1 else Executor()
    try:
        yield chosen
    finally:
        chosen.close()

"""CPU time on one core, with a limit. Without fork, as on Windows, there is only elapsed time and no limit."""

import multiprocessing
import os
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

SAMPLE = 0.02  # seconds: quicker work is repeated for this long
CAN_FORK = hasattr(os, "fork")
# For the environment. BLAS reads these once, as NumPy loads.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


class Timed(NamedTuple, Generic[T]):
    answer: T
    seconds: float


def pin() -> bool:
    """Keep this process and its future children on one core, if the platform can."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    return hasattr(os, "sched_setaffinity")


def child_time() -> float:
    """CPU seconds of the child processes that have ended."""
    import resource  # POSIX only

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_time() -> float:
    return time.process_time() + child_time() if CAN_FORK else time.perf_counter()


def timed(work: Callable[[], T], clock: Callable[[], float] = cpu_time) -> Timed[T]:
    """The answer and the time of one call. Quick work runs in ever longer rounds, and the last counts."""
    calls = 1
    while True:
        start = clock()
        for _ in range(calls):
            answer = work()
        seconds = clock() - start
        if seconds >= SAMPLE:
            return Timed(answer, seconds / calls)
        calls *= 2


def within(limit: float, work: Callable[[], T]) -> T:
    """Do the work in a fork, or raise TimeoutError: a call into C can be stopped in no other way."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()))
    with receiver:
        with sender:
            child.start()
        try:
            if not receiver.poll(limit):
                raise TimeoutError
            answer: T = receiver.recv()
        except EOFError:
            raise ChildProcessError("it ended without an answer") from None
        finally:
            child.kill()
            child.join()
    return answer

"""Run a stability sweep: split the grid into shards, have each one checked, and add them up."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from statistics import median
from typing import Any

from certificates import stability
from certificates.batches import BATCH
from certificates.grids import MAX_COUNT, Grid, symmetries
from certificates.lanes import Array
from certificates.stability import Sweep, Tally
from exact.games.batch_search import search
from exact.games.solvers import nonnegative
from exact.sweeps.checkpoints import Checkpoints
from exact.sweeps.executors import Executor
from exact.sweeps.worst_case import search_worst

PAIRS_PER_SHARD = 2**23  # checkpoints are named by shard, so a change needs a new version of their format
LONG_PAIRS = 2 * 10**7


def plan(rows: int, columns: int, grid: int, eta: Any, relaxation: Any = 4, bound: Any = 8) -> Sweep:
    if min(rows, columns, grid) < 1:
        raise ValueError("the shape and the grid must be positive")
    numbers = nonnegative(eta, "eta"), nonnegative(relaxation, "relaxation"), nonnegative(bound, "bound")
    sweep = Sweep(Grid(rows, columns, grid), *numbers)
    if sweep.eta == 0:
        raise ValueError("eta must be positive: deficits are measured in units of it")
    if sweep.grid.payoffs >= 62 or sweep.pairs >= MAX_COUNT:
        raise ValueError("this sweep has more than 2^62 pairs, the limit")
    return sweep


def shards(sweep: Sweep) -> range:
    """The first game of each shard. It depends on the sweep alone, so every way of running it agrees."""
    count = max(16, sweep.pairs // PAIRS_PER_SHARD)
    return range(0, sweep.grid.size, max(1, sweep.grid.size // count))


def _shard(sweep: Sweep, start: int) -> Tally:
    stop = min(start + shards(sweep).step, sweep.grid.size)
    return stability.shard(sweep, start, stop, search, search_worst)


class _Enough(Exception):
    pass


def seconds_per_pair(sweep: Sweep) -> float:
    """On one core of this machine, from the first few batches."""
    marks: list[float] = []

    def clocked(*arguments: Any) -> list[Array]:
        marks.append(time.perf_counter())
        if len(marks) == 16:
            raise _Enough
        return search_worst(*arguments)

    with suppress(_Enough):
        stability.shard(sweep, 0, sweep.grid.size, search, clocked)
    # Each batch makes two calls. The first batches pay for loading the compiled code.
    batches = [after - before for before, after in zip(marks[::2], marks[2::2])]
    return median(batches or [0]) / BATCH / len(symmetries(sweep.grid))


def run(
    sweep: Sweep,
    workers: Executor | None = None,
    saved: Checkpoints | None = None,
    advance: Callable[[int], None] = lambda pairs: None,
) -> Tally:
    """`advance` hears of the pairs in each shard that is computed."""
    starts = shards(sweep)
    missing = (start for start in starts if saved is None or start not in saved)

    def in_order() -> Iterator[Tally]:
        reached = 0
        for tally in chain((workers or Executor()).map(partial(_shard, sweep), missing), [None]):
            if saved is not None:
                if tally:
                    saved.save(tally)
                yield from map(saved.load, range(reached, tally.start if tally else starts.stop, starts.step))
            if tally:
                advance(tally.pairs)
                reached = tally.stop
                yield tally

    return stability.combine(sweep, in_order())

"""Run a stability sweep: split the grid into shards, have each one checked, and add them up."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from certificates import stability
from certificates.grids import MAX_COUNT, Grid
from certificates.stability import Sweep, Tally
from exact.games.batch_search import search
from exact.games.solvers import nonnegative
from exact.sweeps.executors import cores, ordered_map
from exact.sweeps.worst_case import search_worst

PAIRS_PER_SHARD = 2**23
# A smaller sweep is over before other processes have started.
PARALLEL_PAIRS = 2 * 10**7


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


def run(sweep: Sweep, jobs: int | None = None, advance: Callable[[int], None] = lambda pairs: None) -> Tally:
    """`advance` hears of the pairs in each finished shard."""
    if jobs is None:
        jobs = cores() if sweep.pairs > PARALLEL_PAIRS else 1

    def finished() -> Iterator[Tally]:
        for tally in ordered_map(partial(_shard, sweep), shards(sweep), jobs):
            advance(tally.pairs)
            yield tally

    return stability.combine(sweep, finished())

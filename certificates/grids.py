"""Every game on a grid, and every estimate of it. The checker lists them itself, so none can be skipped.

Game number i has the base-(grid + 1) digits of i as its payoffs: those of A, then of B, row by row.
"""

from collections.abc import Iterator
from itertools import permutations, product
from math import factorial
from typing import NamedTuple

import numpy as np

from .batches import BATCH
from .lanes import Array
from .verdict import require

# Games and pairs are counted in int64.
MAX_COUNT = 2**62
# Past this many symmetries, finding the orbits would cost more than it saves.
MAX_SYMMETRIES = 2000


class Grid(NamedTuple):
    """The games of one shape whose payoffs are multiples of 1 / steps in [0, 1]."""

    rows: int
    columns: int
    steps: int

    @property
    def payoffs(self) -> int:
        return 2 * self.rows * self.columns

    @property
    def size(self) -> int:
        return int((self.steps + 1) ** self.payoffs)


def _places(grid: Grid) -> Array:
    require(min(grid) > 0 and grid.payoffs < 62 and grid.size < MAX_COUNT, "the grid is empty or too large")
    return (grid.steps + 1) ** np.arange(grid.payoffs, dtype=np.int64)[::-1]


def games(grid: Grid, start: int, stop: int) -> Iterator[Array]:
    """Games start to stop - 1, in tables with one game's payoffs in each row."""
    places = _places(grid)
    for first in range(start, stop, BATCH):
        numbers = np.arange(first, min(first + BATCH, stop), dtype=np.int64)
        yield numbers[:, None] // places % (grid.steps + 1)


def symmetries(grid: Grid) -> Array:
    """The group that renames rows, columns and (in a square game) players, as permutations of the payoffs."""
    m, n, _ = grid
    payoffs = np.arange(grid.payoffs).reshape(2, m, n)
    if factorial(m) * factorial(n) > MAX_SYMMETRIES:
        return payoffs.reshape(1, -1)
    sides = [payoffs, payoffs[::-1].transpose(0, 2, 1)] if m == n else [payoffs]
    renamings = product(sides, permutations(range(m)), permutations(range(n)))
    return np.array([side[:, rows][:, :, columns].ravel() for side, rows, columns in renamings])


def orbits(grid: Grid, start: int, stop: int) -> Iterator[tuple[Array, Array]]:
    """The games in the range that come first in their orbit, and the orbits' sizes."""
    group, places = symmetries(grid), _places(grid)
    for table in games(grid, start, stop):
        own = table @ places
        first, fixed = np.ones(len(table), bool), np.zeros(len(table), np.int64)
        for symmetry in group:
            image = table[:, symmetry] @ places
            first &= own <= image
            fixed += own == image
        if first.any():
            yield table[first], len(group) // fixed[first]


def estimates(table: Array, eta: int, one: int) -> Iterator[tuple[Array, Array]]:
    """Each way to move the payoffs by -eta, 0 or eta within [0, one]: the game's row, and the signs."""
    down, up = (table >= eta).astype(np.int64), (table <= one - eta).astype(np.int64)
    choices = down + 1 + up
    counts = choices.prod(axis=1)
    ends = counts.cumsum()
    for first in range(0, ends[-1], BATCH):
        rest = np.arange(first, min(first + BATCH, ends[-1]), dtype=np.int64)
        game = ends.searchsorted(rest, side="right")
        rest -= (ends - counts)[game]
        signs = -down.T[:, game]
        for k in reversed(range(len(signs))):
            rest, digit = np.divmod(rest, choices[:, k][game])
            signs[k] += digit
        yield game, signs.T

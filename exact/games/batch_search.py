"""The search for many bargains of one shape: the kernels for one game, in a loop."""

from math import isqrt

import numpy as np

from certificates.batches import Games
from certificates.lanes import Array
from exact.games.frontier import egalitarian, frontier
from exact.lp.compiled import magnitude, run
from exact.lp.pivoting import Ints, pack


def _values(A: Ints, m: int, n: int, down: int, across: int, T: Ints, label: Ints, out: Ints) -> None:
    for g in range(len(out)):
        pack(A[g], m, n, down, across, T, label, out[g])


def _points(A: Ints, B: Ints, order: Ints, first: Ints, second: Ints, hull: Ints, out: Ints) -> None:
    for g in range(len(out)):
        a, b = A[g], B[g]
        egalitarian(a, b, hull, frontier(a, b, order[g], hull), first[g], second[g], out[g])


def _value_rows(A: Array, m: int, n: int, down: int, across: int) -> Array:
    # A tableau entry is a minor of the shifted payoffs, bordered by ones: Hadamard's inequality bounds it.
    k, spread = min(m, n), int(A.max()) - int(A.min()) + 1
    minor = spread**k * (isqrt((k + 1) ** (k + 1)) + 1)
    reach = 2 * minor * max(minor, magnitude(A) + 1)
    scratch = np.zeros((m + 1, n + 1), np.int64), np.zeros(m + n, np.int64)
    return run(_values, reach, 2 + m + n, A, m, n, down, across, *scratch)


def search(games: Games) -> tuple[Array, Array, Array]:
    """Each player's value row and the point row, for every game. Not checked yet."""
    m, n, A, B, _ = games
    first, second = _value_rows(A, m, n, n, 1), _value_rows(B, n, m, 1, n)
    # With payoffs up to M, the policy's denominator is at most 4 M d1 d2, and an advantage 2 M times that.
    reach = 8 * magnitude(A, B) ** 2 * magnitude(first[:, 0]) * magnitude(second[:, 0])
    hull = np.zeros(m * n, np.int64)
    return first, second, run(_points, reach, m * n + 8, A, B, A.argsort(axis=1), first, second, hull)

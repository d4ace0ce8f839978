"""The linear program of a matrix game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import gcd, lcm
from typing import Any

from flint import fmpz_mat

from exact.lp.bases import System
from exact.lp.elimination import solve
from exact.lp.pivoting import pack
from exact.lp.simplex import Outcome, Vertex, steps


def is_small(m: int, n: int) -> bool:
    """Whether integer pivoting alone is faster than a guide."""
    return m * n * min(m, n) <= 600


def value_row(A: Sequence[int], m: int, n: int, hasty: bool, transposed: bool = False) -> list[int]:
    """[den, value, *strategy, *punishment] for the player who picks the row, or the column if transposed.

    A hasty answer may be wrong: it leaves the test of the guide's vertex to the checker.
    """
    down, across = n, 1
    if transposed:
        m, n, down, across = n, m, 1, n
    if not is_small(m, n):
        return _guided([a for i in range(m) for a in A[i::m]] if transposed else A, m, n, hasty)
    out = [0] * (2 + m + n)
    pack(A, m, n, down, across, [[0] * (n + 1) for _ in range(m + 1)], [0] * (m + n), out)
    return out


def _guided(A: Sequence[int], m: int, n: int, hasty: bool) -> list[int]:
    from exact.lp import guides  # NumPy loads only for a large game

    floats = guides.game_floats(A, m, n)
    guess = guides.pivoted_vertex(floats)
    if hasty:
        with suppress(ZeroDivisionError):
            if min((row := _equalisers(A, m, n, guess))[2:]) >= 0:
                return row
    return _equalisers(A, m, n, next(filter(None, _recover(A, m, n, floats, guess))).vertex)


def _recover(A: Sequence[int], m: int, n: int, floats: Any, guess: Vertex) -> Iterator[Outcome | None]:
    """Exact pivots from the guess. If it is not optimal, the other guide gets a short try."""
    from exact.lp import guides

    P, _, _ = _positive(A)
    rows = [P[i : i + n] for i in range(0, m * n, n)]
    system = System(rows, [-1] * n, [0] * n + [None] * m, [None] * n + [1] * m)
    descent = steps(system, guess)
    yield from islice(descent, 1)
    if max(m, n) <= 4 * min(m, n) and (central := guides.central_vertex(floats)):  # it costs max(m, n)^3
        yield from islice(steps(system, central), 2)
    yield from descent


def _positive(A: Sequence[int]) -> tuple[list[int], int, int]:
    """The shortest positive P with A = step * P - shift; then step and shift."""
    least = min(A, default=0)
    P = [a - least + 1 for a in A]
    if gcd(*[p - 1 for p in P[:12]]) == 1:  # as it nearly always is
        return P, 1, 1 - least
    step = gcd(*[p - 1 for p in P]) or 1
    return [(p - 1) // step + 1 for p in P], step, step - least


def _equalisers(A: Sequence[int], m: int, n: int, vertex: Vertex) -> list[int]:
    """The value row in which each player's mixture makes the other indifferent on the vertex's supports."""
    rows, columns = [k - n for k in vertex if k >= n], [j for j in range(n) if j not in vertex]
    P, step, shift = _positive([A[i * n + j] for i in rows for j in columns])
    block, ones = fmpz_mat(len(rows), len(rows), P), [1] * len(rows)
    (x, _), (y, y_den) = solve(block.transpose(), ones), solve(block, ones)
    den = lcm(sum(x), sum(y))
    x_scale, y_scale = den // sum(x), den // sum(y)
    out = [den, step * y_den * y_scale - shift * den] + [0] * (m + n)
    for i, j, p, q in zip(rows, columns, x, y):
        out[2 + i], out[2 + m + j] = p * x_scale, q * y_scale
    return out

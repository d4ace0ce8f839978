"""The linear program of a matrix game."""

from collections.abc import Sequence
from math import gcd, lcm

from exact.lp.bases import System
from exact.lp.pivoting import pack
from exact.lp.simplex import simplex


def is_small(m: int, n: int) -> bool:
    """Whether integer pivoting alone is faster than a guide."""
    return m * n * min(m, n) <= 600


def value_row(A: Sequence[int], m: int, n: int, transposed: bool = False) -> list[int]:
    """[den, value, *strategy, *punishment] for the player who picks the row, or the column if transposed."""
    down, across = n, 1
    if transposed:
        m, n, down, across = n, m, 1, n
    if not is_small(m, n):
        return _guided([a for i in range(m) for a in A[i::m]] if transposed else A, m, n)
    out = [0] * (2 + m + n)
    pack(A, m, n, down, across, [[0] * (n + 1) for _ in range(m + 1)], [0] * (m + n), out)
    return out


def _guided(A: Sequence[int], m: int, n: int) -> list[int]:
    from exact.lp.guides import game_vertex  # NumPy loads only for a large game

    # P is the shortest positive matrix with A = least + step * (P - 1).
    least = min(A)
    step = gcd(*[a - least for a in A[:: len(A) // 16 + 1]])
    if step != 1:
        step = gcd(*[a - least for a in A]) or 1
    shift = step - least
    P = [a + shift for a in A] if step == 1 else [(a + shift) // step for a in A]
    rows = [P[i : i + n] for i in range(0, m * n, n)]
    system = System(rows, [-1] * n, [0] * n + [None] * m, [None] * n + [1] * m)
    _, point, prices = simplex(system, game_vertex(P, m, n))
    x, y = [-price for price in prices.nums[n:]], point.nums[:n]
    den = lcm(x_total := sum(x), y_total := sum(y))
    x_scale, y_scale = den // x_total, den // y_total
    value = step * point.den * y_scale - shift * den
    return [den, value, *[p * x_scale for p in x], *[p * y_scale for p in y]]

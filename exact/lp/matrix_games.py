"""The linear program of a matrix game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import gcd, lcm
from typing import TYPE_CHECKING, Any

from flint import fmpz_mat

from certificates.games import dot
from exact.lp.bases import System
from exact.lp.elimination import solve
from exact.lp.pivoting import pack
from exact.lp.simplex import Outcome, steps

if TYPE_CHECKING:
    from exact.lp.guides import Guess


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

    floats, unit = guides.game_floats(A, m, n)
    guesses = guides.pivoted_guesses(floats, unit)
    if hasty:
        with suppress(ZeroDivisionError):
            if min((row := _equalised(A, m, n, guesses[-1]))[2:]) >= 0:
                return row
    optimum = next(filter(None, _recover(A, m, n, floats, guesses[0])))
    return _equalised(A, m, n, guides.Guess.at(optimum.vertex))


def _recover(A: Sequence[int], m: int, n: int, floats: Any, guess: "Guess") -> Iterator[Outcome | None]:
    """Exact pivots from the guess. If it is not optimal, the other guide gets a short try."""
    from exact.lp import guides

    P = _positive(A)
    rows = [P[i : i + n] for i in range(0, m * n, n)]
    system = System(rows, [-1] * n, [0] * n + [None] * m, [None] * n + [1] * m)
    descent = steps(system, guess.vertex(n))
    yield from islice(descent, 1)
    if max(m, n) <= 4 * min(m, n) and (central := guides.central_guess(floats)):  # it costs max(m, n)^3
        yield from islice(steps(system, central.vertex(n)), 2)
    yield from descent


def _positive(A: Sequence[int]) -> list[int]:
    """The shortest positive payoffs with the same strategies."""
    least = min(A, default=0)
    if gcd(*[a - least for a in A[:12]]) == 1:  # as it nearly always is
        shift = 1 - least
        return [a + shift for a in A]
    step = gcd(*[a - least for a in A]) or 1
    return [(a - least) // step + 1 for a in A]


def _equalised(A: Sequence[int], m: int, n: int, guess: "Guess") -> list[int]:
    """The value row in which each player's mixture makes the other indifferent on the guess's supports."""
    rows, columns, odds = guess
    if not odds:
        P = _positive([A[i + j] for i in [i * n for i in rows] for j in columns])
        block, ones = fmpz_mat(len(rows), len(rows), P), [1] * len(rows)
        odds = solve(block.transpose(), ones).nums, solve(block, ones).nums
    x, y = odds
    den = lcm(sum(x), sum(y))
    x_scale, y_scale = den // sum(x), den // sum(y)
    out = [den, dot(y, [A[rows[0] * n + j] for j in columns]) * y_scale] + [0] * (m + n)
    for i, j, p, q in zip(rows, columns, x, y):
        out[2 + i], out[2 + m + j] = p * x_scale, q * y_scale
    return out

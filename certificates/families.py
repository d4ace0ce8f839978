"""Statements about finite families of games. The checker builds each game; a search only solves it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from . import batches, grids
from .batches import Search, frozen
from .games import Bargain
from .grids import Grid
from .lanes import Array
from .stated import Matrix, matrix
from .verdict import require


def _solved(m: int, n: int, table: Array, den: int, search: Search) -> Bargain:
    batch = frozen(m, n, table, den)
    return batches.bargains(batch, search(batch))


class Geometry(NamedTuple):
    games: int
    unequal: int  # games whose two advantages differ: those in which the geometric property says something
    widest_gap: Fraction


def geometry(grid: Grid, search: Search) -> Iterator[Geometry]:
    """The rule for a bargain is the geometric property and uniqueness. Apply it to the whole grid."""
    for table in grids.games(grid, 0, grid.size):
        _, (s1, s2), _, (den, (v1, v2), _, _), _, _ = _solved(*grid[:2], table, grid.steps, search)
        gap = (v1 - s1) - (v2 - s2)
        widest = max(g.largest_over(den)[1] for g in (gap, gap * -1))
        yield Geometry(len(table), len(table) - int((gap == 0).sum()), widest / grid.steps)


class Tie(NamedTuple):
    A: Matrix
    B: Matrix
    action: tuple[int, int]


def first_stage_tie(grid: Grid, search: Search) -> Tie | None:
    """A joint action that has both advantages at least z, and a payoff other than the benchmark."""
    m, n, steps = grid
    for table in grids.games(grid, 0, grid.size):
        game, (s1, s2), z, (den, (v1, v2), _, _), _, _ = _solved(m, n, table, steps, search)
        for a, (r1, r2) in enumerate(zip(game.A, game.B)):
            ties = (r1 * den >= s1 + z) & (r2 * den >= s2 + z) & ~((r1 * den == v1) & (r2 * den == v2))
            if ties.any():
                payoffs = matrix(table[ties.argmax()].tolist(), steps, n)
                return Tie(payoffs[:m], payoffs[m:], divmod(a, n))
    return None


class LowerBound(NamedTuple):
    games: int
    least_gain: Fraction  # the least (v1 - 1/2) / eps among the alternatives


def lower_bound(m: int, n: int, eps: Fraction, search: Search) -> LowerBound:
    """The null games and their alternatives, with the special actions a0 and j in every position.

    Each joint action pays (1/2, 1/2), but a0 pays (1/2, 1), and in an alternative j pays 1/2 + eps to both.
    """
    require(0 < eps < Fraction(1, 2), "eps is out of range")
    K, half, e = m * n, eps.denominator, 2 * eps.numerator  # in units of 1 / (2 * half)
    nulls = np.full((K, 2 * K), half, object)
    nulls[range(K), range(K, 2 * K)] = 2 * half
    _, (s1, s2), _, (den, (v1, v2), _, _), _, _ = _solved(m, n, nulls, 2 * half, search)
    require((s1 == den * half) & (s2 == den * half), "a null game's maximin values are not 1/2")
    require((v1 == den * half) & (v2 == den * 2 * half), "a null game's benchmark is not (1/2, 1)")

    a0, j = np.nonzero(~np.eye(K, dtype=bool))
    table, each = nulls[a0], np.arange(len(j))
    table[each, j] = table[each, K + j] = half + e
    _, (s1, s2), z, (den, (v1, _), _, policy), _, _ = _solved(m, n, table, 2 * half, search)
    d = s2 - den * half
    require(s1 == den * half, "player 1's maximin value is not 1/2")
    require((d >= 0) & (d <= den * e), "player 2's maximin value is not 1/2 + d with 0 <= d <= eps")
    rest = den * half - d  # 1 - 2d, over den * half
    for a, p in enumerate(policy):
        on_a0, on_j = (a0 != a) | (p * half == d), (j != a) | (p * half == rest)
        require(on_a0 & on_j, "the policy is not 2d on a0 and 1 - 2d on j")
    require(z * half == rest * e, "the advantage is not (1 - 2d) eps")
    return LowerBound(K * K, -(den * half - v1).largest_over(den * e)[1])

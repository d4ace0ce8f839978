"""Floating-point guesses at an optimal vertex. A wrong guess costs time, never correctness."""

import struct
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import compress
from math import log2
from typing import Any, NamedTuple

import numpy as np
from cvxopt import blas, matrix, solvers

from exact.lp.bases import System
from exact.lp.simplex import Vertex, rest

# Beside a payoff of typical size, one that is this many bits longer counts as infinite.
OUTLIER_BITS = 20
TOLERANCE = 1e-13
# Where a final edge is this long, floats have lost most digits, and a slack below DOUBT may really be none.
ILL_CONDITIONED, DOUBT = 1e7, 1e-3
SHORT_BITS = 40  # floats find integers up to this length

Odds = tuple[Sequence[int], Sequence[int]]


class Guess(NamedTuple):
    """The supports of a game's mixtures, of one size; and integer odds on them, if those are short."""

    rows: list[int]
    columns: list[int]
    odds: Odds | None = None

    @classmethod
    def at(cls, vertex: Collection[int]) -> "Guess":
        """From the n nonbasic variables of max sum(y), Py <= 1, y >= 0."""
        n = len(vertex)
        return cls([k - n for k in vertex if k >= n], sorted({*range(n)}.difference(vertex)))

    def vertex(self, n: int) -> Vertex:
        return {j: 0 for j in range(n) if j not in self.columns} | {n + i: 1 for i in self.rows}


def _array(A: Sequence[int]) -> Any:
    try:
        return np.frombuffer(struct.pack(f"{len(A)}q", *A), np.int64)  # a third of the time that NumPy takes
    except struct.error:
        return np.fromiter(A, float, len(A))


def game_floats(A: Sequence[int], m: int, n: int) -> tuple[Any, int]:
    """A game with the same strategies and a positive value, in floats of typical size 1; and their unit."""
    sample = sorted(A[:: 2 * (len(A) // 64) + 1])
    middle = sample[len(sample) // 2]
    gaps = sorted([abs(a - middle) for a in sample if a != middle]) or [max(A) - min(A) or 1]
    unit = gaps[len(gaps) * 3 // 4]
    limit = unit << OUTLIER_BITS
    P = None
    if abs(middle) < limit < 2**1000:
        with suppress(OverflowError):
            P = (_array(A) - float(middle)) / float(unit)
    if P is None or (reach := abs(P).max()) > 2**OUTLIER_BITS:
        P = np.array([min(max(a - middle, -limit), limit) / unit for a in A])
    elif reach < 8:  # as in most games: so small a shift costs no precision
        return P.reshape(m, n) + 9, unit
    P = P.reshape(m, n)
    # The uniform strategy and the safest row both bound the value. The least shift keeps the most precision.
    return P + (1 - max(P.min(axis=1).max(), P.sum(axis=0).min() / m)), unit


def pivoted_guesses(P: Any, unit: int) -> list[Guess]:
    """Solve max sum(y), Py <= 1, y >= 0 by steepest-edge pivots. A second guess, if any, is the likelier.

    On dense games this beats GLPK, HiGHS and interior points up to a few hundred actions, and gives a basis.
    """
    m, n = P.shape
    # cvxopt's BLAS updates the tableau in place; NumPy reads the same memory.
    tableau, column, row = matrix(1.0, (m + 1, n + 1)), matrix(0.0, (m + 1, 1)), matrix(0.0, (n + 1, 1))
    T, u, v = np.asarray(tableau), np.asarray(column)[:, 0], np.asarray(row)[:, 0]
    T[:m, :n], T[m, :n], T[m, n] = P, -1, 0
    edges, cost, room, rate = T.T[:n], T[m, :n], T[:m, n], u[:m]
    tiny = np.full(m, TOLERANCE)  # as a floor on the room, it favours a large pivot among rows that tie
    nonbasic: dict[int, int] = {}  # the variable of each column, and of each row, that has had a pivot
    basic: dict[int, int] = {}
    det = 1.0
    with np.errstate(all="ignore"):
        for _ in range(20 * min(m, n) + 100):
            lengths = np.sqrt(np.vecdot(edges, edges))
            c = int((cost / lengths).argmin())
            u[:] = edges[c]
            r = int((rate / np.maximum(room, tiny)).argmax())
            p = u.item(r)
            if not (u.item(m) < -TOLERANCE and p > TOLERANCE):
                break
            np.divide(T[r], p, v)
            v[c], u[r] = 1 + 1 / p, p - 1  # so that the one update also rewrites row r and column c
            blas.ger(column, row, tableau, -1.0)
            nonbasic[c], basic[r] = basic.get(r, n + r), nonbasic.get(c, c)
            det *= p
    x = {k - n: cost.item(c) for c, k in nonbasic.items() if k >= n}
    y = {k: room.item(r) for r, k in basic.items() if k < n}
    if lengths.max() < ILL_CONDITIONED:
        return [Guess(list(x), list(y), _odds([*x.values(), *y.values()], det, unit))]
    # Pivoting has stopped long before the supports were whole. Keep each action that it cannot rule out.
    slack, loss = np.zeros((2, n + m))
    slack[[basic.get(r, n + r) for r in range(m)]], loss[[nonbasic.get(c, c) for c in range(n)]] = room, cost
    size = min(np.count_nonzero(gaps < DOUBT) for gaps in (slack[n:], loss[:n]))
    wide = Guess(slack[n:].argsort()[:size].tolist(), loss[:n].argsort()[:size].tolist())
    return [Guess(list(x), list(y)), wide]


def _odds(weights: list[float], det: float, unit: int) -> Odds | None:
    """By Cramer's rule, each weight times the determinant is a sum of cofactors: an integer, in the game's units."""
    size = len(weights) // 2
    if not (size and det > 1e-200 and log2(det) + (size - 1) * log2(unit) < SHORT_BITS):
        return None
    scale = det * unit ** (size - 1)
    odds = [round(w * scale) for w in weights]
    return (odds[:size], odds[size:]) if sum(odds[:size]) == sum(odds[size:]) else None


def central_guess(P: Any) -> Guess | None:
    """Guess it by an interior-point method, which keeps each action that floats cannot rule out.

    That suits an ill-conditioned game, where pivoting stops long before the support is whole.
    """
    m, n = P.shape
    problem = -np.ones(n), np.vstack([-np.eye(n), P]), np.repeat([0.0, 1.0], [n, m])
    try:
        found = solvers.lp(*map(matrix, problem), options={"show_progress": False, "maxiters": 50})
    except (ArithmeticError, ValueError):
        return None
    if found["s"] is None or found["z"] is None:
        return None
    with np.errstate(all="ignore"):
        slackness = np.ravel(found["s"]) / np.ravel(found["z"])
    return Guess.at(slackness.argsort()[:n].tolist())


def _scaled(x: int | None, unit: int, absent: float) -> float:
    return absent if x is None else max(-(unit << 60), min(x, unit << 60)) / unit


def program_vertex(system: System, size: int) -> Vertex | None:
    """Guess a final vertex with HiGHS. The variables were multiplied by `size` to make bounds integers."""
    from exact.lp import highs  # a game does not need it

    A, c, low, high = system
    n = len(c)
    norms = [max(map(abs, row)) or 1 for row in A]
    units = [size] * n + [size * norm for norm in norms]
    lower, upper = (
        [_scaled(x, unit, absent) for x, unit in zip(ends, units)]
        for ends, absent in ((low, -np.inf), (high, np.inf))
    )
    top = max(map(abs, c)) or 1
    model = highs.model(
        [x / top for x in c],
        (lower[:n], upper[:n]),
        [{j: row[j] / norm for j in compress(range(n), row)} for row, norm in zip(A, norms)],
        (lower[n:], upper[n:]),
        small_matrix_value=1e-12,
        primal_feasibility_tolerance=1e-10,
        dual_feasibility_tolerance=1e-10,
    )
    if highs.run(model) == highs.Status.kInfeasible:
        # The dual simplex stops at any infeasible row. The primal ends where the total violation is least.
        model.setOptionValue("simplex_strategy", 4)
        model.changeColsCost(n, np.arange(n), np.zeros(n))
        model.run()
    basis = model.getBasis()
    vertex = {
        k: rest(system, k, upper=status == highs.BasisStatus.kUpper)
        for k, status in enumerate([*basis.col_status, *basis.row_status])
        if status != highs.BasisStatus.kBasic
    }
    return vertex if basis.valid and len(vertex) == n else None

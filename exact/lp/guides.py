"""Floating-point guesses at an optimal vertex. A wrong guess costs time, never correctness."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from typing import Any

import numpy as np
from cvxopt import blas, matrix, solvers

from exact.lp.bases import System
from exact.lp.simplex import Vertex, rest

# Beside a payoff of typical size, one that is this many bits longer counts as infinite.
OUTLIER_BITS = 20
TOLERANCE = 1e-13


def game_floats(A: Sequence[int], m: int, n: int) -> Any:
    """A game with the same strategies and a positive value, in floats of typical size 1."""
    sample = sorted(A[:: 2 * (len(A) // 64) + 1])
    middle = sample[len(sample) // 2]
    gaps = sorted([abs(a - middle) for a in sample if a != middle]) or [max(A) - min(A) or 1]
    unit = gaps[len(gaps) * 3 // 4]
    limit = unit << OUTLIER_BITS
    P = None
    if abs(middle) < limit < 2**1000:
        with suppress(OverflowError):
            P = np.fromiter(A, float, m * n)
            P -= float(middle)
            P /= float(unit)
    if P is None or abs(P).max() > 2**OUTLIER_BITS:
        P = np.array([min(max(a - middle, -limit), limit) / unit for a in A])
    P = P.reshape(m, n)
    # The uniform strategy and the safest row both bound the value. The least shift keeps the most precision.
    return P + (1 - max(P.min(axis=1).max(), P.sum(axis=0).min() / m))


def pivoted_vertex(P: Any) -> Vertex:
    """Guess the vertex of max sum(y), Py <= 1, y >= 0 by steepest-edge pivots on a dense tableau.

    On dense games this beats GLPK, HiGHS and interior points up to a few hundred actions, and gives a basis.
    """
    m, n = P.shape
    # cvxopt's BLAS updates the tableau in place; NumPy reads the same memory.
    tableau, column, row = matrix(1.0, (m + 1, n + 1)), matrix(0.0, (m + 1, 1)), matrix(0.0, (n + 1, 1))
    T, u, v = np.asarray(tableau), np.asarray(column)[:, 0], np.asarray(row)[:, 0]
    T[:m, :n], T[m, :n], T[m, n] = P, -1, 0
    edges, cost, room, rate = T.T[:n], T[m, :n], T[:m, n], u[:m]
    tiny = np.full(m, TOLERANCE)  # as a floor on the room, it favours a large pivot among rows that tie
    nonbasic, basic = list(range(n)), list(range(n, n + m))
    with np.errstate(all="ignore"):
        for _ in range(20 * min(m, n) + 100):
            c = (cost / np.sqrt(np.vecdot(edges, edges))).argmin()
            u[:] = edges[c]
            r = (rate / np.maximum(room, tiny)).argmax()
            p = u.item(r)
            if not (u.item(m) < -TOLERANCE and p > TOLERANCE):
                break
            np.divide(T[r], p, v)
            v[c], u[r] = 1 + 1 / p, p - 1  # so that the one update also rewrites row r and column c
            blas.ger(column, row, tableau, alpha=-1.0)
            nonbasic[c], basic[r] = basic[r], nonbasic[c]
    return {k: int(k >= n) for k in nonbasic}


def central_vertex(P: Any) -> Vertex | None:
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
    return {k: int(k >= n) for k in slackness.argsort()[:n].tolist()}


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

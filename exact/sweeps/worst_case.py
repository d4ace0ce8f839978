"""Among all optimal relaxed policies of an estimate, the one that serves a player worst in the true game."""

import numpy as np

from certificates.batches import Games
from certificates.lanes import Array
from exact.games.frontier import floors, frontier, mix, utilitarian
from exact.lp.compiled import magnitude, run
from exact.lp.pivoting import Ints


def _least(R: Ints, A: Ints, B: Ints, floor1: int, floor2: int, den: int, best: Ints, out: Ints) -> None:
    """Minimise R over the optimal face, of which `best` is one point.

    The face mixes the joint actions on best's line, over a stretch of that line. Start from the action
    with the least R; if it lies off the stretch, follow the lower convex hull of R to the nearer end.
    """
    mu1, mu2 = best[3], best[4]
    level = (mu1 * best[1] + mu2 * best[2]) // best[0]
    a = -1
    for c in range(len(R)):
        if mu1 * A[c] + mu2 * B[c] == level and (a < 0 or R[c] < R[a]):
            a = c
    # u A + v B must rise to goal / den. The player who weighs more is pinned to its floor from both sides.
    u = v = goal = 0
    if mu1 > mu2 or (mu1 == mu2 and A[a] * den < floor1):
        u = 1 if A[a] * den < floor1 else -1
        goal = u * floor1
    elif mu2 > mu1 or B[a] * den < floor2:
        v = 1 if B[a] * den < floor2 else -1
        goal = v * floor2
    b, run, rise = a, 1, 0
    while (u * A[b] + v * B[b]) * den < goal:
        a, run, rise = b, 0, 1
        for c in range(len(R)):
            step = u * (A[c] - A[a]) + v * (B[c] - B[a])
            if step > 0 and mu1 * A[c] + mu2 * B[c] == level and (R[c] - R[a]) * run < rise * step:
                b, run, rise = c, step, R[c] - R[a]
    if a == b:
        mix(A, B, a, a, 1, 0, out)
    else:
        mix(A, B, a, b, (u * A[b] + v * B[b]) * den - goal, goal - (u * A[a] + v * B[a]) * den, out)
    out[3], out[4] = mu1, mu2
    out[-3], out[-2], out[-1] = run, u * rise, v * rise


def _optima(A: Ints, B: Ints, order: Ints, bargains: Ints, slack: int, hull: Ints, out: Ints) -> None:
    for g in range(len(out)):
        a, b = A[g], B[g]
        floor1, floor2, den = floors(bargains[g], slack, 1)
        utilitarian(a, b, hull, frontier(a, b, order[g], hull), floor1, floor2, den, out[g])


def _worst(R: Ints, A: Ints, B: Ints, bargains: Ints, slack: int, optima: Ints, out: Ints) -> None:
    for g in range(len(out)):
        floor1, floor2, den = floors(bargains[g], slack, 1)
        _least(R[g], A[g], B[g], floor1, floor2, den, optima[g], out[g])


def search_worst(true: Games, seen: Games, bargains: Array, slack: int) -> list[Array]:
    """The evidence that `certificates.stability.worst_for` asks for, for each player."""
    m, n, A, B, one = seen
    # Payoffs and weights lie in [0, one]. The largest number is a weighted payoff over one * den.
    reach = (4 * one**3 + slack) * magnitude(bargains[:, 0])
    width, hull = m * n + 8, np.zeros(m * n, np.int64)
    optima = run(_optima, reach, width, A, B, A.argsort(axis=1), bargains, slack, hull)
    return [run(_worst, reach, width, R, A, B, bargains, slack, optima) for R in (true.A, true.B)]

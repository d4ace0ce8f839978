"""Fraction-free pivoting on a condensed tableau.

Every entry is an integer: the true entry times the determinant of the basis. These kernels run as they
stand on lists of Python integers, and compiled on int64 arrays, so they use only indexing and loops.
"""

from typing import Any

Ints = Any  # a list of integers (or of such lists), or an int64 array


def pivot(T: Ints, height: int, width: int, r: int, c: int, det: int) -> int:
    """Exchange the variables of row r and column c. Returns the new determinant; every division is exact."""
    top = T[r]
    p: int = top[c]
    for i in range(height):
        if i != r:
            row = T[i]
            f = row[c]
            for j in range(width):
                row[j] = (row[j] * p - f * top[j]) // det
            row[c] = -f
    top[c] = det
    return p


def pack(A: Ints, m: int, n: int, down: int, across: int, T: Ints, label: Ints, out: Ints) -> None:
    """Solve the m x n matrix game whose entry (i, j) is A[i * down + j * across], into a value row of zeros.

    With payoffs shifted to be positive, the punishment is the scaled optimum of max sum(y), Py <= 1, y >= 0,
    and the strategy is its dual. y = 0 is a vertex, so one phase is enough. T and label are scratch space.
    """
    shift = 1 - min(A)
    cost = T[m]
    for i in range(m):
        T[i][n] = 1
        label[n + i] = i
    c, least = 0, 0  # the safest column enters first: it raises the objective most
    for j in range(n):
        top = 0
        for i in range(m):
            a = T[i][j] = A[i * down + j * across] + shift
            if a > top:
                top = a
        if j == 0 or top < least:
            c, least = j, top
        cost[j] = -1
        label[j] = m + j
    cost[n] = 0
    det = 1
    while c >= 0:
        r, room, rate = -1, 1, 0
        for i in range(m):
            row = T[i]
            if row[c] > 0:
                lead = room * row[c] - row[n] * rate
                if lead > 0 or (lead == 0 and label[n + i] < label[n + r]):
                    r, room, rate = i, row[n], row[c]
        det = pivot(T, m + 1, n + 1, r, c, det)
        label[c], label[n + r] = label[n + r], label[c]
        c = -1
        for j in range(n):
            # Dantzig's rule while the objective rises; Bland's, which cannot cycle, while it does not.
            if cost[j] < 0 and (c < 0 or (label[j] < label[c] if room == 0 else cost[j] < cost[c])):
                c = j
    out[0] = cost[n]
    out[1] = det - shift * cost[n]
    for j in range(n):
        if label[j] < m:
            out[2 + label[j]] = cost[j]
    for i in range(m):
        if label[n + i] >= m:
            out[2 + label[n + i]] = T[i][n]

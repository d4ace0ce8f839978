"""Square systems of linear equations in integers. Each solver raises ZeroDivisionError on a singular one."""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from math import gcd
from typing import Any

from flint import fmpq, fmpq_mat, fmpz_mat

from certificates.numbers import Vector

Sparse = Mapping[int, int]

# A pivot that would update more entries than this is left to FLINT, which is dense but far quicker at each.
MAX_UPDATES = 100


def _vector(column: Any) -> Vector:
    nums, den = column.numer_denom()
    return Vector(list(map(int, nums.entries())), int(den))


def solve(block: Any, right: list[int]) -> Vector:
    """For a dense fmpz_mat."""
    return _vector(block.solve(fmpz_mat(len(right), 1, right)))


def _without(row: Sparse, top: Sparse, j: int) -> dict[int, int]:
    """The least combination of two rows that has no entry j."""
    p, f = top[j], row[j]
    new = {k: x for k in {*row, *top} if (x := p * row.get(k, 0) - f * top.get(k, 0))}
    common = gcd(*new.values())
    return {k: x // common for k, x in new.items()}


def solve_sparse(equations: Sequence[Sparse], right: Sequence[int]) -> Vector:
    """Eliminate the rarest unknown while that is cheap. Of most large programs, little is then left."""
    n = len(right)
    rows = {i: {**row, n: b} if b else row for i, (row, b) in enumerate(zip(equations, right))}
    users: dict[int, set[int]] = {j: set() for j in range(n + 1)}
    for i, row in rows.items():
        for j in row:
            users[j].add(i)
    queue, pivots = [(len(users[j]), j) for j in range(n)], {}
    heapify(queue)
    while queue:
        count, j = heappop(queue)
        if j == n or j in pivots or count != len(users[j]):
            continue
        if not count:
            raise ZeroDivisionError
        r = min(users[j], key=lambda i: len(rows[i]))
        if (count - 1) * max(len(rows[i]) for i in users[j]) > MAX_UPDATES:
            continue
        top = pivots[j] = rows.pop(r)
        others = users[j] - {r}
        for i in others:
            rows[i] = _without(rows[i], top, j)
        for k in top:
            users[k] = users[k] - others - {r} | {i for i in others if k in rows[i]}
            heappush(queue, (len(users[k]), k))
    left = [j for j in range(n) if j not in pivots]
    core = fmpz_mat(len(left), len(left), [row.get(j, 0) for row in rows.values() for j in left])
    nums, den = solve(core, [row.get(n, 0) for row in rows.values()])
    x = {n: fmpq(-den)} | dict(zip(left, map(fmpq, nums)))  # times den, so that most stay integers
    for j, top in reversed(pivots.items()):
        x[j] = sum((a * x[k] for k, a in top.items() if k != j), fmpq(0)) / -top[j]
    nums, scale = _vector(fmpq_mat(n, 1, [x[j] for j in range(n)]))
    return Vector(nums, scale * den)

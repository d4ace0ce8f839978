"""Linear programs in SciPy's form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf, lcm
from typing import Any

from certificates import check
from certificates.lp import Linprog, Program, product
from certificates.numbers import Vector
from exact.lp.bases import System
from exact.lp.simplex import Status, simplex
from exact.numbers import entries, rational, rationals

Bound = tuple[Fraction | None, Fraction | None]


@dataclass(frozen=True)
class LinprogResult:
    """`x` is the optimum; if unbounded, a feasible point from which the objective falls along `ray`.

    `dual` has a multiplier for each row of A_ub, then of A_eq; if infeasible, it is a Farkas vector.
    """

    status: Status
    fun: Fraction | None
    x: tuple[Fraction, ...] | None
    dual: tuple[Fraction, ...] | None
    ray: tuple[Fraction, ...] | None
    certificate: Linprog = field(repr=False)

    @property
    def success(self) -> bool:
        return self.status == "optimal"


def _vector(values: Any, name: str) -> Vector:
    return rationals(list(entries(values, name)), lambda j: f"{name}[{j}]")


def _rows(A: Any, b: Any, kind: str, n: int) -> tuple[list[Vector], list[Fraction]]:
    rows = [
        _vector(row, f"A_{kind}[{i}]") for i, row in enumerate(entries(() if A is None else A, f"A_{kind}"))
    ]
    sides = [
        rational(x, f"b_{kind}[{i}]") for i, x in enumerate(entries(() if b is None else b, f"b_{kind}"))
    ]
    for i, row in enumerate(rows):
        if len(row.nums) != n:
            raise ValueError(f"A_{kind}[{i}] has {len(row.nums)} entries, but c has {n}")
    if len(rows) != len(sides):
        raise ValueError(f"A_{kind} has {len(rows)} rows, but b_{kind} has {len(sides)} entries")
    return rows, sides


def _bound(pair: Any, place: str) -> Bound:
    ends = entries(pair, place)
    if len(ends) != 2:
        raise ValueError(f"{place}: expected a pair (low, high), found {len(ends)} entries")
    low, high = (
        None if x is None or x == absent else rational(x, place) for x, absent in zip(ends, (-inf, inf))
    )
    return low, high


def _bounds(bounds: Any, n: int) -> list[Bound]:
    pairs = entries(() if bounds is None else bounds, "bounds") or (0, None)
    if isinstance(pairs[0], str) or not hasattr(pairs[0], "__len__"):
        return [_bound(pairs, "bounds")] * n
    if len(pairs) not in (1, n):
        raise ValueError(f"bounds has {len(pairs)} pairs, but c has {n} entries")
    return [_bound(pair, f"bounds[{j}]") for j, pair in enumerate(pairs)] * (n if len(pairs) == 1 else 1)


def _times(ends: Sequence[Fraction | None], size: int) -> list[int | None]:
    return [None if x is None else x.numerator * (size // x.denominator) for x in ends]


def solve(lp: Program) -> Linprog:
    """The answer and its evidence, not checked yet."""
    rows, n = [*lp.A_ub, *lp.A_eq], len(lp.bounds)
    if any(low is not None and high is not None and low > high for low, high in lp.bounds):
        return Linprog(lp, "infeasible", None, None, Vector([0] * len(rows), 1), None)
    sides = [b * row.den for b, row in zip([*lp.b_ub, *lp.b_eq], rows)]
    low = [*(low for low, _ in lp.bounds), *[None] * len(lp.A_ub), *sides[len(lp.A_ub) :]]
    high = [*(high for _, high in lp.bounds), *sides]
    size = lcm(*{x.denominator for x in low + high if x is not None})
    system = System([row.nums for row in rows], lp.c.nums, _times(low, size), _times(high, size))
    start = None
    # Even in two variables, the path can pass a vertex for each row.
    if len(rows) * n * min(len(rows), n) > 2000 or (n and len(rows) > 64):
        from exact.lp.guides import program_vertex  # NumPy loads only for a large problem

        start = program_vertex(system, size)
    status, _, point, (nums, den) = simplex(system, start)
    x = Vector(point.nums[:n], point.den * size)
    if status == "unbounded":
        return Linprog(lp, status, None, x, None, Vector(nums[:n], den))
    dual = [-price * row.den for price, row in zip(nums[n:], rows)]
    if status == "optimal":
        return Linprog(lp, status, product(lp.c, x), x, Vector(dual, den * lp.c.den), None)
    return Linprog(lp, status, None, None, Vector(dual, den), None)


def linprog(
    c: Any, A_ub: Any = None, b_ub: Any = None, A_eq: Any = None, b_eq: Any = None, bounds: Any = (0, None)
) -> LinprogResult:
    """Minimise c.x subject to A_ub x <= b_ub, A_eq x = b_eq and the bounds, exactly.

    `bounds` is one (low, high) pair for all variables, or one for each; None or an infinity means no bound.
    """
    cost = _vector(c, "c")
    n = len(cost.nums)
    answer = solve(
        Program(cost, *_rows(A_ub, b_ub, "ub", n), *_rows(A_eq, b_eq, "eq", n), _bounds(bounds, n))
    )
    check(answer)
    x, dual, ray = (v and v.fractions() for v in (answer.x, answer.dual, answer.ray))
    return LinprogResult(answer.status, answer.fun, x, dual, ray, answer)  # type: ignore[arg-type]

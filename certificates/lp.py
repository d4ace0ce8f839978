"""Rules for linear programs: minimise c.x subject to A_ub x <= b_ub, A_eq x = b_eq and bounds on x."""

from fractions import Fraction
from typing import NamedTuple

from .games import dot, mixture
from .numbers import Vector, share
from .verdict import require


class Program(NamedTuple):
    c: Vector
    A_ub: list[Vector]
    b_ub: list[Fraction]
    A_eq: list[Vector]
    b_eq: list[Fraction]
    bounds: list[tuple[Fraction | None, Fraction | None]]


class Linprog(NamedTuple):
    """`dual` has one multiplier for each row of A_ub, then one for each row of A_eq."""

    problem: Program
    status: str
    fun: Fraction | None
    x: Vector | None
    dual: Vector | None
    ray: Vector | None


def product(row: Vector, x: Vector) -> Fraction:
    return Fraction(dot(row.nums, x.nums), row.den * x.den)


def satisfies(lp: Program, x: Vector, scale: int, name: str) -> None:
    """x meets the constraints with their constants times `scale`: 1 for a point, 0 for a ray."""
    require(len(x.nums) == len(lp.bounds), "{} has the wrong number of entries", name)
    for i, (row, b) in enumerate(zip(lp.A_ub, lp.b_ub)):
        require(product(row, x) <= scale * b, "{} violates row {} of A_ub", name, i)
    for i, (row, b) in enumerate(zip(lp.A_eq, lp.b_eq)):
        require(product(row, x) == scale * b, "{} violates row {} of A_eq", name, i)
    for j, (num, (low, high)) in enumerate(zip(x.nums, lp.bounds)):
        require(low is None or num >= scale * x.den * low, "{} violates the lower bound on x[{}]", name, j)
        require(high is None or num <= scale * x.den * high, "{} violates the upper bound on x[{}]", name, j)


def lower_bound(lp: Program, c: Vector, y: Vector) -> Fraction:
    """The least of c.x + y.(Ax - b) within the bounds. No feasible x has a smaller c.x."""
    rows = [c, *lp.A_ub, *lp.A_eq]
    require(len(y.nums) == len(rows) - 1, "the dual has the wrong number of entries")
    for i in range(len(lp.A_ub)):
        require(y.nums[i] >= 0, "the multiplier of row {} of A_ub is negative", i)
    weights, den = share([y.den, *y.nums], [row.den for row in rows])
    total = -sum((k * b for k, b in zip(y.nums, [*lp.b_ub, *lp.b_eq]) if k), Fraction(0)) * den
    for j, slope in enumerate(mixture(weights, [row.nums for row in rows])):
        if slope:
            end = lp.bounds[j][slope < 0]
            require(end is not None, "the dual leaves a slope along x[{}], which has no bound there", j)
            total += slope * end
    return total / (den * y.den)


def linprog(answer: Linprog) -> None:
    lp, status, fun, x, dual, ray = answer
    n = len(lp.c.nums)
    require(
        {len(lp.bounds), *(len(row.nums) for row in [*lp.A_ub, *lp.A_eq])} == {n}
        and (len(lp.A_ub), len(lp.A_eq)) == (len(lp.b_ub), len(lp.b_eq)),
        "the sizes of the problem's parts disagree",
    )
    match status, fun, x, dual, ray:
        case "optimal", Fraction() as fun, Vector() as x, Vector() as dual, None:
            satisfies(lp, x, 1, "x")
            require(product(lp.c, x) == fun, "c.x is not the stated optimum")
            require(lower_bound(lp, lp.c, dual) == fun, "the dual's bound is not the stated optimum")
        case "infeasible", None, None, Vector() as dual, None:
            crossed = any(low is not None and high is not None and low > high for low, high in lp.bounds)
            zero = Vector([0] * n, 1)
            require(crossed or lower_bound(lp, zero, dual) > 0, "the Farkas vector gives no contradiction")
        case "unbounded", None, Vector() as x, None, Vector() as ray:
            satisfies(lp, x, 1, "x")
            satisfies(lp, ray, 0, "the ray")
            require(product(lp.c, ray) < 0, "the objective does not fall along the ray")
        case _:
            require(False, "the status {!r:.40} does not match the evidence given", status)

"""The exact simplex method, from any basis."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from certificates.numbers import Vector
from exact.lp.bases import Basis, Factored, System, Tableau

Status = Literal["optimal", "infeasible", "unbounded"]
Vertex = dict[int, int]  # where each nonbasic variable rests: at a bound, or at 0 if it has none

# Degenerate pivots in a row before Bland's rule, slow but unable to cycle, takes over.
PATIENCE = 20


class Outcome(NamedTuple):
    """`evidence` is a ray, or the prices of the objective, or a sum that must be 0 but cannot be."""

    status: Status
    vertex: Vertex
    point: Vector
    evidence: Vector


def rest(system: System, k: int, upper: bool = False) -> int:
    ends = (system.high[k], system.low[k]) if upper else (system.low[k], system.high[k])
    return next((end for end in ends if end is not None), 0)


def _violations(system: System, point: Vector, at: Vertex) -> dict[int, int]:
    """The gradient of the total distance by which the point is out of bounds."""
    nums, den = point
    gradient = {}
    for k, (x, low, high) in enumerate(zip(nums, system.low, system.high)):
        if k not in at:
            if low is not None and x < low * den:
                gradient[k] = -1
            elif high is not None and x > high * den:
                gradient[k] = 1
    return gradient


def _blocker(system: System, point: Vector, ray: Vector, out: dict[int, int]) -> tuple[int, int, int] | None:
    """The first variable to reach a bound along the ray (the lowest, on a tie), that bound, and its gap."""
    first, room, rate = None, 1, 0
    for k, speed in enumerate(ray.nums):
        side = out.get(k, 0)
        if speed and speed * side <= 0:
            # A variable that is out of bounds stops where it comes back in.
            end = system.high[k] if (side or speed) > 0 else system.low[k]
            if end is not None:
                gap = abs(end * point.den - point.nums[k])
                if gap * rate < room * abs(speed):
                    first, room, rate = (k, end, gap), gap, abs(speed)
    return first


def _descend(system: System, basis: Basis, at: Vertex) -> Iterator[Outcome | None]:
    """Lower the total violation until there is none, then the objective. Yields None before each pivot.

    No step pushes a variable out of bounds, so the set of violations only shrinks. While it stays the same
    this is the textbook method for one objective, which ends under Bland's rule.
    """
    objective = {j: c for j, c in enumerate(system.c) if c}
    scale: list[int] = []
    stalled = 0
    while True:
        point = basis.extend({k: x for k, x in at.items() if x})
        out = _violations(system, point, at)
        prices = basis.price(out or objective)
        slope = list(prices.nums)
        downhill = [
            k for k, x in at.items() if slope[k] and x != (system.low if slope[k] > 0 else system.high)[k]
        ]
        if not downhill:
            for k, side in out.items():
                slope[k] = -side * prices.den
            yield Outcome("infeasible" if out else "optimal", at, point, Vector(slope, prices.den))
            return
        yield None
        # Rows were scaled to integers; weigh that back out, or their prices would look negligible.
        scale = scale or [1] * len(system.c) + [max(map(abs, row)) for row in system.A]
        entering = (
            min(downhill) if stalled > PATIENCE else max(downhill, key=lambda k: abs(slope[k]) * scale[k])
        )
        ray = basis.extend({entering: 1 if slope[entering] < 0 else -1})
        blocker = _blocker(system, point, ray, out)
        if blocker is None:
            yield Outcome("unbounded", at, point, ray)
            return
        leaving, end, gap = blocker
        stalled = 0 if gap else stalled + 1
        if leaving != entering:
            basis.exchange(entering, leaving)
            del at[entering]
        at[leaving] = end


def steps(system: System, start: Vertex | None) -> Iterator[Outcome | None]:
    """The method, one pivot at a time: from a guide's vertex, or else from x at its bounds."""
    if start is None:
        yield from _descend(system, Tableau(system), {j: rest(system, j) for j in range(len(system.c))})
        return
    basis = Factored(system, start)
    try:
        yield from _descend(system, basis, dict(start))
    except ZeroDivisionError:  # rounding hid a dependency from the guide
        basis.shrink()
        yield from _descend(system, basis, {k: start.get(k, rest(system, k)) for k in sorted(basis.nonbasic)})


def simplex(system: System, start: Vertex | None = None) -> Outcome:
    """Solve exactly. No variable may have low > high."""
    return next(filter(None, steps(system, start)))

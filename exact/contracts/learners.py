"""Learners of contracts. Each plays out a market's rounds, and sees payoffs only."""

from bisect import bisect
from collections.abc import Callable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import accumulate
from math import ceil, exp, inf, log, sqrt

from exact.contracts.market import Arm, Market
from exact.contracts.problem import Problem
from exact.contracts.template import Point


def block(problem: Problem) -> int:
    """The rounds between restarts. H = (T / V)^(3/4) balances learning, T H^(-1/3), against drift, H V."""
    T, V = problem.T, problem.variation
    return T if V**3 * T <= 1 else ceil(float(T / V) ** 0.75)


def grid(problem: Problem, learner: str) -> list[Point]:
    """The contracts that the learner keeps to; none, if it refines a partition."""
    if learner == "stated" or (learner == "optimism" and problem.template.one_sided and not problem.side):
        return []
    return problem.grid(block(problem) if learner == "restarts" else problem.T * problem.suite)


def optimism(market: Market, points: list[Point]) -> None:
    """Play the cell with the highest bound on U, and halve it once its width matters more than the noise.

    A cell's anchor is the end towards which U cannot jump down, so the bound is valid across any switch.
    On a grid, the cells have no width, and this is UCB.
    """
    template, T = market.problem.template, market.problem.T
    whole = Fraction(0) if points else template.end - template.start
    fall = max(0.0, float(max(row[0] * whole for row in template.A)))
    # Each entry: minus the bound, a serial number that breaks ties, the anchor, and the number of halvings.
    cells = [(-inf, k, market.arm(x), 0) for k, x in enumerate(points or [(template.end,)])]
    while market.left:
        _, serial, arm, depth = heappop(cells)
        if arm.radius < fall / 2**depth and 2**depth < T:
            depth += 1
            heappush(cells, (-inf, len(cells) + 1, market.arm((arm.x[0] - whole / 2**depth,)), depth))
        else:
            market.study(arm)
        heappush(cells, (-(arm.mean + arm.radius + fall / 2**depth), serial, arm, depth))


def elimination(market: Market, points: list[Point]) -> None:
    """Evaluate all surviving contracts equally, and drop those that are surely worse than another."""
    arms = list(map(market.arm, points))
    while market.left:
        for arm in arms:
            market.study(arm)
        floor = max(arm.mean - arm.radius for arm in arms)
        arms = [arm for arm in arms if arm.mean + arm.radius >= floor]


def restarts(market: Market, points: list[Point]) -> None:
    """Exp3, begun afresh in each block. Unlike UCB's, its guarantee survives drift inside a block."""
    arms, H = list(map(market.arm, points)), block(market.problem)
    top = float(max(arm.payoffs.max() for arm in arms))
    span = top - float(min(arm.payoffs.min() for arm in arms)) or 1.0
    N = len(arms)
    rate = sqrt(2 * log(N) / (N * H))
    while market.left:
        chances = [1 / N] * N
        for draw in market.rng.random(min(H, market.left)).tolist():
            k = bisect(list(accumulate(chances)), draw, hi=N - 1)
            loss = (top - market.play(arms[k], 1)) / span
            chances[k] *= exp(-rate * loss / chances[k])
            total = sum(chances)
            chances = [p / total for p in chances]


def stated(market: Market, points: list[Point]) -> None:
    """The stated rule: a Lipschitz slack, and a split only when a cell's midpoint is off its chord. Unsound."""
    template = market.problem.template
    L = max(abs(row[0]) for row in template.A)

    def cell(a: Arm, b: Arm) -> tuple[Arm, Arm, Arm, float]:
        return a, market.arm(((a.x[0] + b.x[0]) / 2,)), b, float(L * abs(b.x[0] - a.x[0]))

    cells = [cell(market.arm((template.start,)), market.arm((template.end,)))]
    while market.left:
        best = max(cells, key=lambda c: max(arm.mean + arm.radius for arm in c[:3]) + c[3])
        a, middle, b, _ = best
        market.study(min(a, middle, b, key=lambda arm: arm.rounds))
        # The last term keeps rounding from failing a test that has no noise.
        if abs(2 * middle.mean - a.mean - b.mean) > 2 * middle.radius + a.radius + b.radius + 1e-12:
            cells.remove(best)
            cells += [cell(a, middle), cell(middle, b)]


LEARNERS: dict[str, Callable[[Market, list[Point]], None]] = {
    learner.__name__: learner for learner in (optimism, elimination, restarts, stated)
}

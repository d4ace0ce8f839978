"""What a learner knows before it plays: the rewards, the payments and the range of contracts."""

from fractions import Fraction
from itertools import product

import numpy as np
from numpy.typing import NDArray

from certificates.contracts import Instance
from certificates.games import dot
from exact.lp.linprog import linprog

Point = tuple[Fraction, ...]
MAX_GRID = 10_000


class Template:
    """If `one_sided`, then U(y) >= U(x) - max(0, max_j A_j (y - x)) whenever y is nearer to `end` than x is.

    That holds for every agent and tie rule. With r - b = rho A + kappa, U(x) = (rho - x) w + kappa, and the
    agent's slope w rises with x, so U only jumps up on the way to rho.
    """

    def __init__(self, instance: Instance) -> None:
        self.A, self.G, self.h, self.d = instance.A, instance.G, instance.h, len(instance.A[0])
        net = [r - b for r, b in zip(instance.rewards.fractions(), instance.b)]
        self._net, self._A = np.array(net, float), np.array(self.A, float)
        self.box = [(self._least(j, 1), -self._least(j, -1)) for j in range(self.d)]
        self.start, self.end = self.box[0]
        steps = [(row[0] - self.A[0][0], y - net[0]) for row, y in zip(self.A, net)]
        # With a constant A the agent never switches, and either direction will do.
        rho = next((y / a for a, y in steps if a), None)
        aligned = rho is None or (all(y == rho * a for a, y in steps) and not self.start < rho < self.end)
        self.one_sided = self.d == 1 and aligned
        if rho is not None and rho <= self.start:
            self.start, self.end = self.end, self.start

    def _least(self, j: int, sign: int) -> Fraction:
        cost = [sign * (k == j) for k in range(self.d)]
        return linprog(cost, self.G, self.h, bounds=(None, None)).fun or Fraction(0)

    def payoffs(self, x: Point) -> NDArray[np.float64]:
        """What the principal keeps, by outcome."""
        return np.asarray(self._net - self._A @ np.array(x, float))

    def grid(self, side: int) -> list[Point]:
        """The contracts on a lattice with `side` points along each edge of the range's bounding box."""
        if side**self.d > MAX_GRID:
            raise ValueError(f"a grid of {side}^{self.d} contracts is over the limit of {MAX_GRID:,}")
        axes = [sorted({a + (b - a) * Fraction(k, side - 1) for k in range(side)}) for a, b in self.box]
        points = [x for x in product(*axes) if all(dot(row, x) <= y for row, y in zip(self.G, self.h))]
        if not points:
            raise ValueError(f"no point of a grid of side {side} is in the range; try another value of grid")
        return points

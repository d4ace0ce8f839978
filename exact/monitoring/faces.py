"""Where cells meet. A face in general position has slack to spare, so rounding a guide's answer certifies it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

import highspy
import numpy as np

from certificates import Rejected
from certificates.games import dot
from certificates.lp import Program
from certificates.monitoring import Face, Rules
from certificates.numbers import Vector
from exact.lp.linprog import solve

SCALE = 2**24


class Faces:
    """The guide maximises the margin t by which the members beat all others, with every outcome above t too."""

    def __init__(self, rules: Rules) -> None:
        self.rules, K, E = rules, rules.K, rules.E
        least = min(map(min, rules.loss))
        spread = max(map(max, rules.loss)) - least or 1
        loss = np.array([[(x - least) / spread for x in row] for row in rules.loss])
        # The variables are the point, the least expected loss, and t.
        rows = np.block([[loss, -np.ones((K, 2))], [np.ones((1, E)), np.zeros((1, 2))]])
        self.highs = highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("presolve", "off")
        highs.setOptionValue("simplex_iteration_limit", 50 * (K + E))
        highs.addVars(E + 2, np.array([0] * E + [-np.inf] * 2), np.array([np.inf] * (E + 1) + [1]))
        highs.changeColCost(E + 1, -1)
        low, high = np.array([0] * K + [1]), np.array([np.inf] * K + [1])
        starts, columns = np.arange(K + 1) * (E + 2), np.tile(np.arange(E + 2), K + 1)
        highs.addRows(K + 1, low, high, rows.size, starts, columns, rows.ravel())

    def _guess(self, members: Sequence[int]) -> Face | None:
        highs, rules = self.highs, self.rules
        K, E = rules.K, rules.E
        for c in members:
            highs.changeCoeff(c, E + 1, 0)
            highs.changeRowBounds(c, 0, 0)
        highs.run()
        solved, solution = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal, highs.getSolution()
        for c in members:
            highs.changeCoeff(c, E + 1, -1)
            highs.changeRowBounds(c, 0, np.inf)
        if not solved:
            return None
        *u, _, margin = solution.col_value
        if margin < 0:
            w = [round(y * SCALE) for y in solution.row_dual[:K]]
            w[members[0]] -= sum(w)
            return Face(Vector([0] * E, 1), Vector(w, 1))
        point = [round((x + margin / (4 * E)) * SCALE) for x in u]
        d = rules.difference([members[0], members[-1]])
        if gap := dot(d, point):  # add mass to one outcome until the two losses are exactly equal
            i = min(range(E), key=lambda i: d[i] * gap)
            point = [abs(d[i]) * x for x in point]
            point[i] += abs(gap)
        return Face(Vector(point, 1), Vector([0] * K, 1))

    def _exactly(self, members: Sequence[int]) -> Face:
        """Make as many constraints slack as can be. The dual is then positive on all the others."""
        loss, K, E, a = self.rules.loss, self.rules.K, self.rules.E, members[0]
        others = [c for c in range(K) if c not in members]
        forms = [[int(i == j) for j in range(E)] for i in range(E)] + [
            self.rules.difference([c, a]) for c in others
        ]
        count, zero = len(forms), Fraction(0)
        slack = [
            Vector([*(-x for x in g), *(int(k == j) for j in range(count))], 1) for k, g in enumerate(forms)
        ]
        ties = [Vector([*(y - x for x, y in zip(loss[b], loss[a])), *[0] * count], 1) for b in members[1:]]
        bounds: list[tuple[Fraction | None, Fraction | None]] = [(None, None)] * E
        bounds += [(zero, Fraction(1))] * count
        found = solve(
            Program(
                Vector([0] * E + [-1] * count, 1), slack, [zero] * count, ties, [zero] * len(ties), bounds
            )
        )
        point, dual = (v.nums if v else () for v in (found.x, found.dual))
        weights = dict(zip([*others, *members[1:]], dual[E:]))
        weights[a] = -sum(weights.values())
        return Face(Vector(point[:E], 1), Vector([weights[c] for c in range(K)], 1))

    def __call__(self, members: Sequence[int]) -> tuple[Face, int, list[int]]:
        """The checked face, its dimension, and the actions whose cells contain it."""
        with suppress(Rejected):
            if face := self._guess(members):
                return face, *self.rules.face(members, face)
        return (face := self._exactly(members)), *self.rules.face(members, face)

"""Find faces of one polyhedron. In general position a face has slack to spare, so a guide's answer certifies it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import NamedTuple

from flint import fmpz_mat

from certificates import Rejected, cones
from certificates.cones import Face, Form
from certificates.games import dot
from certificates.lp import Program
from certificates.numbers import Vector
from exact.lp import highs
from exact.lp.linprog import solve

SCALE = 2**30


class Found(NamedTuple):
    evidence: Face
    dimension: int
    tight: list[int]


def _floats(form: Form) -> list[float]:
    top = max(map(abs, form)) or 1
    return [x / top for x in form]


class Faces:
    """The guide maximises the margin t of all the forms that need not vanish, and keeps its basis between calls."""

    def __init__(self, forms: Sequence[Form]) -> None:
        self.forms, self.n = list(forms), len(forms[0])
        n, others = self.n, len(forms) - 1
        rows = [dict(enumerate([*_floats(form), -(k > 0)])) for k, form in enumerate(forms)]
        bounds, sides = ([-inf] * (n + 1), [inf] * n + [1]), ([1] + [0] * others, [1] + [inf] * others)
        self.model = highs.model([0] * n + [-1], bounds, rows, sides)

    def replace(self, k: int, form: Form) -> None:
        self.forms[k] = form
        for j, x in enumerate(_floats(form)):
            self.model.changeCoeff(k, j, x)

    def _guess(self, equal: Sequence[int]) -> Face | None:
        model, forms = self.model, self.forms
        for k in equal:
            model.changeCoeff(k, self.n, 0)
            model.changeRowBounds(k, 0, 0)
        solved, solution = highs.run(model) == highs.Status.kOptimal, model.getSolution()
        for k in equal:
            model.changeCoeff(k, self.n, -1)
            model.changeRowBounds(k, 0, inf)
        *z, margin = solution.col_value
        if not solved or abs(margin) < 1e-12:
            return None
        if margin < 0:
            support = [0, *(k for k, y in enumerate(solution.row_dual) if k and abs(y) > 1e-11)]
            kernel = fmpz_mat([list(forms[k]) for k in support]).transpose().nullspace()[0]
            y = [int(kernel[i, 0]) for i in range(len(support))]
            return Face(None, [(k, Fraction(w if y[0] > 0 else -w)) for k, w in zip(support, y) if w])
        point = [round(x * SCALE) for x in z]
        if equal:  # solve the equations exactly for their leading coordinates
            echelon, den, rank = fmpz_mat([list(forms[k]) for k in equal]).rref()
            rounded, point = point, [x * abs(int(den)) for x in point]
            for row in echelon.tolist()[:rank]:
                point[next(j for j, x in enumerate(row) if x)] -= int(dot(row, rounded)) * (
                    1 if den > 0 else -1
                )
        return Face(Vector(point, 1), [])

    def _exactly(self, equal: Sequence[int]) -> Face:
        """Make as many forms positive as can be. The dual is then positive on all the others."""
        n, zero = self.n, Fraction(0)
        free = [k for k in range(len(self.forms)) if k not in equal]
        slack = [Vector([*(-x for x in self.forms[k]), *(int(k == j) for j in free)], 1) for k in free]
        ties = [Vector([*(-x for x in self.forms[k]), *[0] * len(free)], 1) for k in equal]
        bounds: list[tuple[Fraction | None, Fraction | None]] = [(None, None)] * n
        bounds += [(zero, Fraction(1))] * len(free)
        cost = Vector([0] * n + [-1] * len(free), 1)
        found = solve(Program(cost, slack, [zero] * len(free), ties, [zero] * len(ties), bounds))
        point, dual = (v.nums if v else () for v in (found.x, found.dual))
        weights = [(k, Fraction(y)) for k, y in zip([*free, *equal], dual) if y]
        return Face(None if dual[0] else Vector(point[:n], 1), weights)

    def __call__(self, equal: Sequence[int]) -> Found:
        """The checked face on which these forms vanish."""
        with suppress(Rejected):
            if evidence := self._guess(equal):
                return Found(evidence, *cones.face(self.forms, equal, evidence))
        return Found(evidence := self._exactly(equal), *cones.face(self.forms, equal, evidence))

"""Find faces of one polyhedron. In general position a face has slack to spare, so a guide's answer certifies it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np
from flint import fmpz_mat

from certificates import Rejected, cones
from certificates.cones import Face, Form, Weights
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
        self.floats = np.array(list(map(_floats, forms)))
        self.hints: dict[tuple[int, ...], list[int]] = {}  # for a pair, forms that may keep it apart
        rows = [dict(enumerate([*row, -(k > 0)])) for k, row in enumerate(self.floats.tolist())]
        bounds, sides = ([-inf] * (n + 1), [inf] * n + [1]), ([1] + [0] * others, [1] + [inf] * others)
        self.model = highs.model([0] * n + [-1], bounds, rows, sides)

    def replace(self, k: int, form: Form) -> None:
        self.forms[k], self.floats[k] = form, _floats(form)
        for j, x in enumerate(self.floats[k]):
            self.model.changeCoeff(k, j, x)

    def _cancelling(self, support: Sequence[int]) -> Weights:
        """Weights under which these forms sum to zero, with a positive one on the first; if there are any."""
        kernel, nullity = fmpz_mat([list(self.forms[k]) for k in support]).transpose().nullspace()
        for j in range(nullity):
            if lead := kernel[0, j]:
                y = [int(kernel[i, j]) for i in range(len(support))]
                return [(k, Fraction(w if lead > 0 else -w)) for k, w in zip(support, y) if w]
        return []

    def _learn(self, pair: Sequence[int], support: list[int]) -> None:
        """The forms that keep a pair apart fence in each of its members, and so keep it from many others."""
        fence = [k for k in support if k not in pair]
        for k in pair if len(fence) + 1 == self.n else ():
            with suppress(np.linalg.LinAlgError):
                weights = self.floats @ np.linalg.inv(self.floats[basis := [*fence, k]])
                for other in np.flatnonzero(weights[:, :-1].min(axis=1) > 1e-9).tolist():
                    self.hints[min(k, other), max(k, other)] = basis

    def _guess(self, equal: Sequence[int]) -> Face:
        model, forms = self.model, self.forms
        for k in equal:
            model.changeCoeff(k, self.n, 0)
            model.changeRowBounds(k, 0, 0)
        solved, solution = highs.run(model) == highs.Status.kOptimal, model.getSolution()
        for k in equal:
            model.changeCoeff(k, self.n, -1)
            model.changeRowBounds(k, 0, inf)
        *z, margin = solution.col_value
        if not solved:  # the equations alone may leave no point
            return Face(None, self._cancelling([0, *equal]))
        if abs(margin) < 1e-12:
            return self._exactly(equal, np.flatnonzero(self.floats @ z < 1e-9).tolist())
        if margin < 0:
            support = [0, *(k for k, y in enumerate(solution.row_dual) if k and abs(y) > 1e-11)]
            if len(equal) == 2:
                self._learn(equal, support)
            return Face(None, self._cancelling(support))
        point = [round(x * SCALE) for x in z]
        if equal:  # solve the equations exactly for their leading coordinates
            echelon, den, rank = fmpz_mat([list(forms[k]) for k in equal]).rref()
            rounded, point = point, [x * abs(int(den)) for x in point]
            for row in echelon.tolist()[:rank]:
                point[next(j for j, x in enumerate(row) if x)] -= int(dot(row, rounded)) * (
                    1 if den > 0 else -1
                )
        return Face(Vector(point, 1), [])

    def _exactly(self, equal: Sequence[int], doubtful: Iterable[int]) -> Face:
        """Make as many forms positive as can be. The dual is then positive on all the others.

        The forms that are not doubtful share one slack, which keeps the program narrow but fails if one vanishes.
        """
        n, zero = self.n, Fraction(0)
        free = [k for k in range(len(self.forms)) if k not in equal]
        own = {k: j for j, k in enumerate(sorted({0, *doubtful}.difference(equal)), 1)}
        width = len(own) + 1

        def row(k: int) -> Vector:
            slacks = [0] * width
            slacks[own.get(k, 0)] = int(k not in equal)
            return Vector([-x for x in self.forms[k]] + slacks, 1)

        slack, ties = list(map(row, free)), list(map(row, equal))
        bounds: list[tuple[Fraction | None, Fraction | None]] = [(None, None)] * n
        bounds += [(zero, Fraction(1))] * width
        cost = Vector([0] * n + [-1] * width, 1)
        found = solve(Program(cost, slack, [zero] * len(free), ties, [zero] * len(ties), bounds))
        point, dual = (v.nums if v else () for v in (found.x, found.dual))
        weights = [(k, Fraction(y)) for k, y in zip([*free, *equal], dual) if y]
        return Face(None if dual[0] else Vector(point[:n], 1), weights)

    def _checked(self, equal: Sequence[int], evidence: Face) -> Found:
        return Found(evidence, *cones.face(self.forms, equal, evidence))

    def __call__(self, equal: Sequence[int]) -> Found:
        """The checked face on which these forms vanish."""
        with suppress(Rejected):
            if basis := self.hints.pop(tuple(equal), None):
                return self._checked(equal, Face(None, self._cancelling([*basis[:-1], *equal])))
        with suppress(Rejected):
            return self._checked(equal, self._guess(equal))
        return self._checked(equal, self._exactly(equal, range(len(self.forms))))

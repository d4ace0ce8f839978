"""Classify a partial-monitoring game, with evidence for every yes and every no."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

from certificates import check
from certificates.cones import Face, Weights
from certificates.monitoring import Monitoring, Overlap, Rules
from certificates.numbers import Vector
from exact.lp.cones import Faces
from exact.monitoring.estimators import Estimators
from exact.monitoring.game import parse

PROGRAMS = 1000  # that the search for K_loc may solve, by default


class _Restart(Exception):
    """The search for K_loc has found a better point, or has used up its programs."""


class Classification:
    """`answer` has been checked. K_loc can be expensive, so it is found only on request."""

    def __init__(self, certificate: Monitoring, rules: Rules) -> None:
        self.certificate, self.answer, self._rules = certificate, certificate.answer, rules

    def __repr__(self) -> str:
        return f"<Classification {self.answer.kind}>"

    def estimator(self, a: int, b: int) -> dict[int, dict[str, Fraction]] | None:
        """For weak neighbours: each action's value of each symbol, which sum to loss[a] - loss[b].

        It uses only a and b, with the least sup-norm, where that is possible. None if the certificate has none.
        """
        if (pair := (min(a, b), max(a, b))) not in self.answer.weak_neighbours:
            raise ValueError(f"actions {a} and {b} are not weak neighbours")
        signals = self.certificate.sights[self.answer.weak_neighbours.index(pair)].estimator
        return (
            None
            if signals is None
            else {c: {s: x if a < b else -x for s, x in v.items()} for c, v in signals}
        )

    def observable(self, a: int, b: int, actions: Sequence[int]) -> bool:
        """Whether these actions' signals determine loss[a] - loss[b]."""
        if not actions or not {a, b, *actions} <= set(range(self._rules.K)):
            raise ValueError(
                f"actions are numbered from 0 to {self._rules.K - 1}, and at least one is needed"
            )
        sight = Estimators(self._rules).among((a, b), sorted(set(actions)))
        return self._rules.observable((a, b), sight, [actions])[0]

    def overlap(
        self, programs: int = PROGRAMS, advance: Callable[[int], None] = lambda count: None
    ) -> Overlap:
        """Search for the point in most Pareto cells, and add the result to the certificate."""
        rules, pareto, faces = self._rules, set(self.answer.pareto), Faces(self._rules.forms)
        holding: dict[frozenset[int], Vector] = {}

        def note(face: Face) -> int:
            if face.point is None:
                return 0
            point = Vector(face.point.nums[:-1], 1)
            holding[cells := frozenset(rules.optimal(point.nums)) & pareto] = point
            return len(cells)

        for known in [*self.certificate.cells, *self.certificate.faces]:
            note(known)
        solved: dict[tuple[int, ...], Weights] = {}
        conflicts: list[Weights] = []

        def conflict(members: list[int]) -> Weights:
            if tuple(members) not in solved:
                if len(solved) >= programs:
                    raise _Restart
                advance(1)
                face = faces([1 + a for a in members]).evidence
                solved[tuple(members)] = [] if face.point else face.weights
                if note(face) > len(best):
                    raise _Restart
            conflicts.append(solved[tuple(members)])
            return conflicts[-1]

        while True:
            best, before = max(holding, key=len), len(solved)
            conflicts.clear()
            try:
                rules.at_most(len(best), self.answer, conflict)
                found = Overlap(len(best), holding[best], conflicts)
                break
            except _Restart:
                if before >= programs:
                    found = Overlap(len(best), holding[best], None)
                    break
        check(certificate := self.certificate._replace(overlap=found))
        self.certificate = certificate
        return found

    @cached_property
    def K_loc(self) -> int | None:
        """None if the search does not end within its default limit."""
        found = self.certificate.overlap or self.overlap()
        return None if found.conflicts is None else found.cells


def classify(loss: Any, feedback: Any, advance: Callable[[int], None] = lambda count: None) -> Classification:
    """Both matrices are indexed [action][outcome]. Feedback symbols are any labels."""
    rules = Rules(game := parse(loss, feedback))
    faces, estimators = Faces(rules.forms), Estimators(rules)
    cells = [faces([1 + a]) for a in range(rules.K)]
    shared, sights = [], []
    for pair in combinations([a for a, cell in enumerate(cells) if cell[1] == rules.E - 1], 2):
        face, dimension, tight = faces([1 + a for a in pair])
        around = [k - 1 for k in tight if k <= rules.K]
        shared.append(face)
        if dimension >= 0:
            sights.append(
                estimators.sight(pair, [around, range(rules.K)] if dimension == rules.E - 2 else [])
            )
        advance(1)
    evidence = [cell[0] for cell in cells], shared, sights
    # The answer is whatever the checker derives from the evidence.
    return Classification(Monitoring(game, rules.answer(*evidence), *evidence, None), rules)

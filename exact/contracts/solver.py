"""The agent's partition of the contracts, and the principal's best contract."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from certificates.contracts import Contract, Rules
from certificates.games import dot
from exact.contracts.instance import parse
from exact.contracts.payments import bounded_payments, minimise
from exact.lp.cones import Faces, Found
from exact.numbers import entries, rational


class Solution:
    """`answer` has been checked."""

    def __init__(self, certificate: Contract, rules: Rules) -> None:
        self.certificate, self.answer, self.rules = certificate, certificate.answer, rules

    def _utilities(self, x: Sequence[Any]) -> list[Fraction]:
        point, instance = [rational(value, "x") for value in entries(x, "x")], self.certificate.instance
        if len(point) != self.rules.d or any(dot(row, point) > y for row, y in zip(instance.G, instance.h)):
            raise ValueError("x is not in the range of contracts")
        return [dot(line, [*point, 1]) for line in self.rules.lines]

    def response(self, x: Sequence[Any]) -> int:
        """The action that the agent takes under the contract x."""
        best = max(utilities := self._utilities(x))
        return self.rules.choice([self.rules.first + i for i, f in enumerate(utilities) if f == best])

    def utility(self, x: Sequence[Any]) -> Fraction:
        """U(x), what the principal expects to keep."""
        return self.rules.welfare[self.response(x)] - max(self._utilities(x))


def _summit(rules: Rules, played: Sequence[int]) -> tuple[Fraction, list[Found]]:
    """The supremum of U. A cell gets a program of its own only if it passes the best value so far."""
    faces = Faces([*rules.forms, rules.forms[0]])

    def peak(i: int, value: Fraction) -> Found:
        faces.replace(len(rules.forms), rules.ceiling(i, value))
        return faces([rules.first + i])

    def height(i: int) -> Fraction:
        return rules.welfare[i] - (minimise([0] * rules.d + [1], rules.forms, [rules.first + i]).fun or 0)

    value, peaks = height(played[0]), {}
    for i in played[1:]:
        peaks[i] = found = peak(i, value)
        if found.dimension >= 0 and len(rules.forms) not in found.tight:
            value, peaks = height(i), {}
    return value, [peaks.get(i) or peak(i, value) for i in played]


def search(rules: Rules, advance: Callable[[int], None] = lambda count: None) -> Contract:
    """All but the payments."""
    domain, faces = Faces(rules.domain)([]), Faces(rules.forms)
    cells = [faces([rules.first + i]) for i in range(rules.K)]
    played, full = rules.partition(domain.dimension - 1, [(cell.dimension, cell.tight) for cell in cells])
    walls = []
    for pair in combinations(full, 2):
        walls.append(faces([rules.first + i for i in pair]))
        advance(1)
    value, peaks = _summit(rules, played)
    inside, between, top = ([found.evidence for found in group] for group in (cells, walls, peaks))
    # The answer is whatever the checker derives from the evidence.
    answer = rules.answer(value, domain.evidence, inside, between, top)
    return Contract(rules.instance, answer, [], domain.evidence, inside, between, top)


def best_contract(
    instance: Mapping[str, Any], ties: str = "principal", advance: Callable[[int], None] = lambda count: None
) -> Solution:
    """`instance` has the keys of a contract file: rewards, costs, distributions, A, b, and box or polytope."""
    rules = Rules(parse(instance, ties))
    rules.bounded_payments(payments := bounded_payments(rules))
    return Solution(search(rules, advance)._replace(payments=payments), rules)

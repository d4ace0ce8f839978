"""Learning problems as users give them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, log
from typing import Any, NamedTuple

from exact.contracts import families, instance
from exact.contracts.solver import Solution, best_contract
from exact.contracts.template import MAX_GRID, Point, Template
from exact.contracts.variation import variation_budget
from exact.files import check_keys, located
from exact.numbers import entries, whole

MAX_T, MAX_SUITE, MAX_INSTANCES, MAX_PAYOFF = 10**7, 10**4, 1000, 10**9
FAMILIES: dict[str, tuple[Callable[..., dict[str, Any]], list[str], list[str]]] = {
    "needle": (families.needle, ["a", "e"], []),
    "sawtooth": (families.sawtooth, ["teeth"], ["raised", "lift"]),
}
INSTANCE = (*instance.REQUIRED, *instance.OPTIONAL, *FAMILIES)


class Problem(NamedTuple):
    """The instances take equal stretches of the T rounds. A round is the mean of `suite` independent tasks."""

    solutions: list[Solution]
    template: Template
    variation: Fraction
    T: int
    suite: int
    side: int | None

    def stretches(self) -> list[int]:
        n = len(self.solutions)
        return [(k + 1) * self.T // n - k * self.T // n for k in range(n)]

    def grid(self, samples: int) -> list[Point]:
        """By default, the spacing balances the loss between points against the noise in so many samples."""
        d = self.template.d
        steps = ceil((samples / log(samples + 2)) ** (1 / (d + 2)))
        return self.template.grid(self.side or max(2, min(steps + 1, int(MAX_GRID ** (1 / d)))))


def _expanded(fields: Mapping[str, Any]) -> dict[str, Any]:
    """An instance's keys, with a family replaced by the keys that it stands for."""
    plain = {key: fields[key] for key in INSTANCE if key in fields and key not in FAMILIES}
    for name, (make, required, optional) in FAMILIES.items():
        if name in fields:
            with located(name):
                check_keys(fields[name], required, optional)
                if clash := plain.keys() & (made := make(**fields[name])):
                    raise ValueError(f"the family sets {min(clash)!r}, which is already given")
            plain |= made
    return plain


def problem(document: Mapping[str, Any]) -> Problem:
    """Each entry of `instances` overrides the document's own keys."""
    check_keys(document, [], [*INSTANCE, "instances", "ties", "learner", "T", "suite", "grid"])
    T = whole(document.get("T", 10_000), "T", 1, MAX_T)
    suite = whole(document.get("suite", 1), "suite", 1, MAX_SUITE)
    side = whole(document["grid"], "grid", 2, MAX_GRID) if "grid" in document else None
    shared, ties, solutions = _expanded(document), document.get("ties", "principal"), []
    if "instances" in document:
        changes = entries(document["instances"], "instances")
        if not 1 <= len(changes) <= min(T, MAX_INSTANCES):
            raise ValueError(f"instances needs 1 to {MAX_INSTANCES:,} entries, and no more than T")
        for k, change in enumerate(changes):
            with located(f"instances[{k}]"):
                check_keys(change, [], INSTANCE)
                solutions.append(best_contract(shared | _expanded(change), ties))
    else:
        solutions.append(best_contract(shared, ties))
    first, *rest = (solution.certificate.instance for solution in solutions)
    if any(other._replace(costs=first.costs, distributions=first.distributions) != first for other in rest):
        raise ValueError("the instances may differ only in their costs and distributions")
    numbers = [*first.rewards.fractions(), *first.b, *(a for row in first.A for a in row)]
    if max(map(abs, numbers)) > MAX_PAYOFF:  # the learners work in floating point
        raise ValueError(f"to simulate, the entries of rewards, A and b must be within {MAX_PAYOFF:,} of 0")
    return Problem(solutions, Template(first), variation_budget(solutions), T, suite, side)

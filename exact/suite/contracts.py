"""The claims about contracts that are settled on instances, each solved and checked."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any

from certificates.writing import encode
from exact.suite.claims import Claim, Finding

if TYPE_CHECKING:
    from exact.contracts import Solution

TOPIC = "Contracts, instance by instance"
NEEDLE_GRID, THIN_NEEDLES = 8, (10, 100)

Instance = dict[str, Any]
# Says how a solved instance contradicts a statement, if it does.
Fault = Callable[["Solution"], str | None]


def _sure(rewards: list[Any], costs: list[Any], A: list[list[Any]], box: list[list[Any]]) -> Instance:
    """Action i is sure of outcome i."""
    outcomes = range(len(rewards))
    distributions = [[int(i == j) for j in outcomes] for i in outcomes]
    b = [0] * len(rewards)
    return {"rewards": rewards, "costs": costs, "distributions": distributions, "A": A, "b": b, "box": box}


STEP = _sure([0, 1], [0, "1/3"], [[0], [1]], [[0, 1]])
SPIKE = _sure([0, 1, 0], [0, "1/10", "21/100"], [[0], ["1/2"], [1]], [[0, "1/4"]])
CORNER = _sure([0, 1, 1], [0, "1/3", "1/3"], [[0, 0], [1, 0], [0, 1]], [[0, 1], [0, 1]])
# All four actions tie at x = 1/2, and the two in the middle are best nowhere else.
CROSSING = _sure([0, 1, 0, 0], [0, "1/8", "1/4", "1/2"], [[0], ["1/4"], ["1/2"], [1]], [[0, 1]])
LATE_SWITCH = _sure([0, 1], [0, "3/4"], [[0], [1]], [[0, 1]])


def _solve(instance: Instance, ties: str = "principal") -> "Solution":
    from exact.contracts import best_contract

    return best_contract(instance, ties)


def _anchors(solution: "Solution") -> list[Fraction]:
    """U at the left end, the midpoint and the right end of a box with one parameter."""
    negated_low, high = solution.certificate.instance.h
    return [solution.utility([x]) for x in (-negated_low, (high - negated_low) / 2, high)]


def jump(solution: "Solution") -> str | None:
    steps = zip(solution.answer.breakpoints or (), solution.answer.jumps or ())
    return next((f"U jumps by {size} at x = {x}" for x, size in steps if size), None)


def beyond_slack(solution: "Solution") -> str | None:
    answer, anchor = solution.answer, max(_anchors(solution))
    diameter = sum(solution.certificate.instance.h)
    if (answer.optimal_value - anchor) ** 2 <= answer.L_squared * diameter**2:
        return None
    return (
        f"U reaches {answer.optimal_value} and the best anchor gives {anchor}, "
        f"with L^2 = {answer.L_squared} and diameter {diameter}"
    )


def many_boundaries(solution: "Solution") -> str | None:
    count, K = len(solution.answer.boundaries), solution.answer.K_closed  # the largest of the three K
    return f"{K} cells have {count} boundaries" if count > K - 1 else None


def counts_differ(solution: "Solution") -> str | None:
    answer = solution.answer
    if answer.K_full == answer.K_played == answer.K_closed:
        return None
    return f"{answer.K_full} cells are full, {answer.K_played} played and {answer.K_closed} non-empty"


def endpoints_miss(solution: "Solution") -> str | None:
    answer, (left, _, right) = solution.answer, _anchors(solution)
    best = max(left, right, *(solution.utility([x]) for x in answer.breakpoints or ()))
    if best == answer.optimal_value:
        return None
    return f"the supremum is {answer.optimal_value}, and the best endpoint gives {best}"


def hidden_switch(solution: "Solution") -> str | None:
    left, middle, right = _anchors(solution)
    if 2 * middle != left + right or not (switches := solution.answer.breakpoints):
        return None
    return f"the test passes, and the agent switches at x = {switches[0]}"


def examine(fault: Fault, instance: Instance, ties: str = "principal") -> Finding:
    if found := fault(_solve(instance, ties)):
        return Finding("refuted", found, witness=encode({**instance, "ties": ties}))
    return Finding("checked", "one instance")


def is_needle(a: Fraction, e: Fraction, solution: "Solution") -> bool:
    """U is affine on a cell, so two contracts in each cell determine it."""
    answer, end = solution.answer, a + e
    expected = {0: 0, a / 2: 0, a: 1 - a / 2, end: 1 - end / 2, (end + 1) / 2: -(end + 1) / 2, 1: -1}
    return (
        answer.breakpoints == [a, end]
        and answer.K_full == answer.K_closed == 3
        and answer.L_squared == 1
        and (answer.optimal_value, answer.attained) == (1 - a / 2, True)
        and all(solution.utility([x]) == value for x, value in expected.items())
    )


def _needles() -> Finding:
    from exact.contracts.families import needle

    grid = [Fraction(k, NEEDLE_GRID) for k in range(1, NEEDLE_GRID)]
    cases = [(a, end - a) for a, end in combinations(grid, 2)]
    cases += [(a, Fraction(1, 2**bits)) for a in grid for bits in THIN_NEEDLES]
    for a, e in cases:
        if not is_needle(a, e, _solve(instance := needle(a, e))):
            return Finding("refuted", f"the needle with a = {a}, e = {e}", witness=encode(instance))
    thin = ", ".join(f"2^-{bits}" for bits in THIN_NEEDLES)
    ends = f"a in {grid[0]}, ..., {grid[-1]} in steps of {grid[0]}"
    return Finding("checked", f"{len(cases)} needles: {ends}, with a + e there too or e = {thin}")


def _control(name: str, statement: str, fault: Fault, instance: Instance, ties: str = "principal") -> Claim:
    return Claim(name, statement, partial(examine, fault, instance, ties), control=True, topic=TOPIC)


CLAIMS = [
    _control("contract-lipschitz", "The principal's utility U is Lipschitz.", jump, STEP),
    _control(
        "contract-slack",
        "On an interval, U exceeds its best value at the ends and the midpoint by at most L times the diameter.",
        beyond_slack,
        SPIKE,
    ),
    _control("contract-boundaries", "K cells have at most K - 1 boundaries.", many_boundaries, CORNER),
    _control(
        "contract-counts",
        "The full-dimensional, the played and the non-empty cells are equally many.",
        counts_differ,
        CROSSING,
    ),
    _control(
        "contract-endpoint",
        "Under any tie rule, U has a maximum at a breakpoint or at an end of the interval.",
        endpoints_miss,
        STEP,
        "lowest-index",
    ),
    _control(
        "contract-midpoint",
        "If U at the midpoint is the mean of U at the ends, the agent does not switch inside the interval.",
        hidden_switch,
        LATE_SWITCH,
    ),
    Claim(
        "needle-family",
        "A needle has K = 3 and L = 1. U is 0 left of [a, a + e], 1 - x/2 on it, and -x right of it.",
        _needles,
        topic=TOPIC,
    ),
]

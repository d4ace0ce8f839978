"""Small contract problems, on which the definitions of the contract symbols are evaluated."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import floor
from random import Random
from typing import Any

from certificates.contracts import TIES
from certificates.games import dot

INSTANCES = 24

Model = tuple[dict[str, Callable[..., Any]], dict[str, list[Fraction]]]


def _random(rng: Random, linear: bool) -> dict[str, Any]:
    """The numbers are coarse, so that ties are common."""
    actions, outcomes = rng.randint(2, 5), rng.randint(2, 4)

    def quarters(most: int) -> list[Fraction]:
        return [Fraction(rng.randint(0, most), 4) for _ in range(outcomes)]

    rewards, b = quarters(4), quarters(0 if linear else 2)
    slopes = rewards if linear else [end - start for start, end in zip(b, quarters(4))]
    draws = [rng.choices(range(outcomes), k=2) for _ in range(actions)]
    return {
        "rewards": rewards,
        "costs": [Fraction(rng.randint(0, 2), 8) for _ in range(actions)],
        "distributions": [[Fraction(pair.count(j), 2) for j in range(outcomes)] for pair in draws],
        "A": [[slope] for slope in slopes],
        "b": b,
        "box": [[0, 1]],
    }


def _model(instance: dict[str, Any], ties: str) -> Model:
    """The choice, U, the slopes and the welfare are the solver's. The rest is summed outcome by outcome."""
    from exact.contracts import best_contract

    solution, costs = best_contract(instance, ties), instance["costs"]

    def action(i: Fraction) -> int:
        return floor(i) % len(costs)

    def mean(i: Fraction, values: list[Fraction]) -> Fraction:
        return Fraction(dot(instance["distributions"][action(i)], values))

    def payment(i: Fraction, x: Fraction) -> Fraction:
        return mean(i, [row[0] * x + offset for row, offset in zip(instance["A"], instance["b"])])

    actions = [Fraction(i) for i in range(len(costs))]
    meanings: dict[str, Callable[..., Any]] = {
        "ct_reward": lambda i: mean(i, instance["rewards"]),
        "ct_cost": lambda i: costs[action(i)],
        "ct_slope": lambda i: solution.rules.lines[action(i)][0],
        "ct_base": lambda i: mean(i, instance["b"]),
        "ct_payment": payment,
        "ct_welfare": lambda i: solution.rules.welfare[action(i)],
        "ct_choice": lambda x: solution.response([x]),
        "ct_envelope": lambda x: max(payment(i, x) - cost for i, cost in zip(actions, costs)),
        "ct_utility": lambda x: solution.utility([x]),
    }
    contracts = {*(Fraction(k, 8) for k in range(9)), *(solution.answer.breakpoints or ())}
    return meanings, {"i": actions, "x": sorted(contracts)}


def instances() -> Iterator[Model]:
    """Linear and general templates, each under both tie rules."""
    rng = Random(0)
    for k in range(INSTANCES):
        instance = _random(rng, linear=k % 3 == 0)
        for ties in TIES:
            yield _model(instance, ties)

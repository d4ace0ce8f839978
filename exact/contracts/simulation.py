"""A learner's exact pseudo-regret over seeded runs, and what is promised of it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from exact.contracts.learners import LEARNERS, grid
from exact.contracts.market import Market
from exact.contracts.problem import Problem
from exact.contracts.template import Point
from exact.files import suggestion
from exact.repeats import Estimate, Map, estimate, repeat

RUNS = 40


class Simulation(NamedTuple):
    """`grid_gap` is the regret of always playing the best grid point, if the learner has a grid."""

    regrets: list[Fraction]
    regret: Estimate
    grid_gap: Fraction | None
    guarantee: str


def check_learner(problem: Problem, learner: object) -> None:
    if not isinstance(learner, str) or learner not in LEARNERS:
        raise ValueError(f"unknown learner {learner!r:.40}; {suggestion(str(learner), LEARNERS)}")
    if learner == "stated" and problem.template.d > 1:
        raise ValueError("the learner 'stated' needs a template with one parameter; the others take any")


def guarantee(problem: Problem, learner: str) -> str:
    """The rates are cited, not checked."""
    if learner == "stated":
        return "none: this rule is unsound"
    if problem.variation and learner != "restarts":
        return "none: the instances drift"
    if problem.side or not problem.template.one_sided:
        return "against the best grid point only"
    rate = "T^(2/3) + V^(1/4) T^(3/4)" if learner == "restarts" else "T^(2/3)"
    return f"{rate} up to logarithms, against the best contract"


def play(problem: Problem, learner: str, points: list[Point], rng: np.random.Generator) -> Fraction:
    LEARNERS[learner](market := Market(problem, rng), points)
    return market.regret()


def simulate(
    problem: Problem,
    learner: str,
    runs: int = RUNS,
    seed: int = 0,
    apply: Map = map,
    advance: Callable[[int], None] = lambda count: None,
) -> Simulation:
    check_learner(problem, learner)
    points, gap = grid(problem, learner), None
    regrets = list(repeat(partial(play, problem, learner, points), runs, seed, apply, advance))
    if points:
        gaps = (s.answer.optimal_value - max(map(s.utility, points)) for s in problem.solutions)
        gap = sum((n * each for n, each in zip(problem.stretches(), gaps)), Fraction(0))
    return Simulation(regrets, estimate(list(map(float, regrets))), gap, guarantee(problem, learner))

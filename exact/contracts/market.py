"""One run's rounds: the agent responds, outcomes are drawn, and the contracts played are counted."""

from collections import Counter
from fractions import Fraction
from math import inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

from exact.contracts.problem import Problem
from exact.contracts.template import Point


class Arm:
    """A contract, and what has been seen of its payoff."""

    def __init__(self, x: Point, payoffs: NDArray[np.float64]) -> None:
        self.x, self.payoffs, self.span = x, payoffs, float(np.ptp(payoffs))
        self.rounds, self.mean, self.radius = 0, 0.0, inf


class Market:
    """Learners use only `arm`, `play`, `study` and `left`, none of which shows the agent's action."""

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem, self.rng, self.left = problem, rng, problem.T
        self.plays = Counter[tuple[int, Arm]]()  # by instance and contract
        self._phase, self._stretches = 0, problem.stretches()
        self._laws: dict[tuple[int, Arm], NDArray[np.float64]] = {}

    def arm(self, x: Point) -> Arm:
        return Arm(x, self.problem.template.payoffs(x))

    def _law(self, arm: Arm) -> NDArray[np.float64]:
        if (key := (self._phase, arm)) not in self._laws:
            solution = self.problem.solutions[self._phase]
            nums, den = solution.certificate.instance.distributions[solution.response(arm.x)]
            self._laws[key] = np.array([num / den for num in nums])
        return self._laws[key]

    def play(self, arm: Arm, rounds: int) -> float:
        """The total payoff of so many rounds, which must be left. One draw serves a whole batch."""
        total, suite = 0.0, self.problem.suite
        while rounds:
            while not self._stretches[self._phase]:
                self._phase += 1
            batch = min(rounds, self._stretches[self._phase])
            total += float(self.rng.multinomial(batch * suite, self._law(arm)).dot(arm.payoffs)) / suite
            self.plays[self._phase, arm] += batch
            self._stretches[self._phase] -= batch
            self.left -= batch
            rounds -= batch
        return total

    def study(self, arm: Arm) -> None:
        """Add a quarter to the arm's rounds. By Hoeffding, each radius fails with a chance below 2 / T^2."""
        if rounds := min(1 + arm.rounds // 4, self.left):
            arm.rounds += rounds
            arm.mean += (self.play(arm, rounds) - rounds * arm.mean) / arm.rounds
            arm.radius = arm.span * sqrt(log(self.problem.T) / (arm.rounds * self.problem.suite))

    def regret(self) -> Fraction:
        """The sum, over the rounds played, of the supremum of U less U at the contract played."""
        total = Fraction(0)
        for (phase, arm), rounds in self.plays.items():
            solution = self.problem.solutions[phase]
            total += rounds * (solution.answer.optimal_value - solution.utility(arm.x))
        return total

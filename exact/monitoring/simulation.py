"""The learner's regret when outcomes are drawn independently from a distribution."""

from collections.abc import Callable, Mapping
from functools import partial
from math import sqrt
from operator import mul

import numpy as np

from exact.lp.compiled import compile_kernel
from exact.monitoring.learner import Learner, choose, learner, observe
from exact.monitoring.problem import Problem
from exact.monitoring.relative import Array, relative
from exact.repeats import Estimate, Map, estimate, repeat

RUNS, CHUNK = 40, 2**16

Curves = dict[str, dict[int, Estimate]]  # by environment, then by the value of a parameter


def _rounds(agent: Learner, symbols: Array, done: int, outcomes: Array, coins: Array, state: Array) -> None:
    totals, weights, play, plays = state[0], state[1], state[2], state[3]
    for k in range(len(outcomes)):
        anchor, played, coin = choose(agent, done + k + 1, totals, weights, play), 0, coins[k]
        while played + 1 < len(play) and coin >= play[played]:
            coin -= play[played]
            played += 1
        observe(agent.values, anchor, played, symbols[played, outcomes[k]], play[played], totals)
        for a in range(len(play)):
            plays[a] += play[a]


def _run(
    agent: Learner, symbols: Array, u: Array, horizons: list[int], rng: np.random.Generator
) -> list[Array]:
    """The expected plays of each action up to each horizon, which the learner does not know."""
    state, plays = np.zeros((4, len(symbols))), []
    for start, stop in zip([0, *horizons], horizons):
        for done in range(start, stop, CHUNK):
            size = min(CHUNK, stop - done)
            compile_kernel(_rounds)(
                agent, symbols, done, rng.choice(len(u), size, p=u), rng.random(size), state
            )
        plays.append(state[3].copy())
    return plays


def simulate(
    problem: Problem,
    runs: int = RUNS,
    seed: int = 0,
    apply: Map = map,
    advance: Callable[[int], None] = lambda runs: None,
) -> Curves:
    """The regret against the action of least expected loss, after T rounds and at some earlier times."""
    game, curves = relative(problem.loss, problem.feedback), {}
    agent, horizons = learner(game), sorted({max(1, problem.T // 4**k) for k in range(5)})
    for name, u in problem.environments.items():
        means = [sum(map(mul, problem.loss[a], u)) for a in game.actions]
        gaps = np.array([float(mean - min(means)) for mean in means])
        experiment = partial(_run, agent, game.symbols, np.array(u, float), horizons)
        played = repeat(experiment, runs, seed, apply, advance)
        regrets = [[float(gaps @ counts) for counts in plays] for plays in played]
        curves[name] = dict(zip(horizons, map(estimate, zip(*regrets))))
    return curves


def normalised(results: Mapping[int, Curves], T: int) -> Curves:
    """Regret / sqrt(T) against F, from the simulation for each F."""
    return {
        name: {F: Estimate(*(x / sqrt(T) for x in curves[name][T])) for F, curves in results.items()}
        for name in next(iter(results.values()))
    }


def minimax_floor(F: int) -> float:
    """For every learner, regret / sqrt(T) is at least this in one of the two lower-bound environments."""
    return (F - 1) / 45

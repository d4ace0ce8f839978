"""Regret by sampling counts. Within a phase only each dyad's totals matter, and those are multinomial."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import cbrt, sqrt
from typing import Any, NamedTuple

import numpy as np

from exact.games.solvers import bargain
from exact.population.learners import Phase, learner
from exact.population.schedule import schedule
from exact.population.society import Law, Society, Type
from exact.repeats import Estimate, Map, estimate, repeat

# The constants of the claims upper-bound-as-written, upper-bound-tuned and lower-bound-best.
UPPER = {"stated": 2 + 8 * sqrt(2), "tuned": 3 * cbrt(13) / 2}
LOWER = 0.081
BLOCK = 2**20  # counts drawn at once


def _draw(law: Law, plays: Any, totals: Any, rng: np.random.Generator) -> list[int]:
    """Each dyad takes its number of draws from the law, into its totals. Returns how often each pair came."""
    pairs, odds = np.array(list(law), float), np.array(list(law.values()), float)
    seen, size = np.zeros(len(law), np.int64), max(1, BLOCK // len(law))
    for start in range(0, len(plays), size):
        counts = rng.multinomial(plays[start : start + size], odds / odds.sum())
        totals[start : start + size] += counts @ pairs
        seen += counts.sum(axis=0)
    return list(seen.tolist())


def _phase(
    kind: Type, phase: Phase, b: int, totals: Any, rng: np.random.Generator
) -> tuple[list[int], list[list[int]]]:
    """Play a phase, and return what the learner sees of it."""
    n, K, (rounds, policy, watched) = kind.n, len(kind.laws), phase
    counts, sums = [0] * K, [[0] * K, [0] * K]
    if policy and not watched:  # which action paid does not matter, so one draw from the mixture does
        mixed: Law = {}
        for weight, law in zip(policy.fractions(), kind.laws):
            mixed |= {pair: mixed.get(pair, 0) + weight * p for pair, p in law.items() if weight}
        _draw(mixed, np.full(n, rounds), totals, rng)
        return counts, sums
    # In the last round, the dyads from `cut` on are not watched. Dyads equal modulo K play alike.
    dyads, cut = np.arange(n), watched - (rounds - 1) * n
    left, mass = np.full(n, rounds), policy.den if policy else 0
    laps = phase.laps(K)
    # After the laps, dyad d plays d joint actions past dyad 0, which plays each of them so often.
    starts = np.bincount(np.arange(rounds - laps * K) * n % K, minlength=K)
    for a, law in enumerate(kind.laws):
        if policy is None:
            plays = laps + starts[(a - dyads) % K]
            if cut < n:
                unwatched = ((dyads[cut:] + (rounds - 1) * n) % K == a).astype(np.int64)
                plays[cut:] -= unwatched
                _draw(law, unwatched, totals[cut:], rng)
        elif policy.nums[a]:
            plays = rng.binomial(left, policy.nums[a] / mass)
            left, mass = left - plays, mass - policy.nums[a]
        else:
            continue
        for pair, times in zip(law, _draw(law, plays, totals, rng)):
            counts[a] += times
            for own, reward in zip(sums, pair):
                own[a] += times * int(reward * 2**b)
    return counts, sums


def type_regret(kind: Type, T: int, controller: str, rng: np.random.Generator) -> float:
    """One run's mean regret over the dyads of a type."""
    agent, totals, left = learner(controller, kind.n, kind.game.shape, T), np.zeros((kind.n, 2)), T
    while left:
        seen = _phase(kind, phase := agent.plan(left), agent.b, totals, rng)
        if (left := left - phase.rounds) and phase.watched:
            agent.learn(*seen)
    due = np.array([float(T * v) for v in bargain(kind.game).payoff])
    return float((due - totals).max(axis=1).mean())


def _run(society: Society, controller: str, rng: np.random.Generator) -> list[float]:
    return [type_regret(kind, society.T, controller, rng) for kind in society.types]


class Regret(NamedTuple):
    """`upper_bound` is proved for the committing controllers only. `lower_bound` binds the worst rewards, not these."""

    name: str
    dyads: int
    regret: Estimate
    upper_bound: float | None
    lower_bound: float | None
    square_root_regime: bool


class Simulation(NamedTuple):
    overall: Regret
    types: list[Regret]


def default_runs(society: Society) -> int:
    """A large society averages over its dyads, and each of its runs is slow."""
    return max(4, min(40, 4 * 10**6 // society.N))


def simulate(
    society: Society,
    controller: str = "tuned",
    runs: int | None = None,
    seed: int = 0,
    apply: Map = map,
    advance: Callable[[int], None] = lambda runs: None,
) -> Simulation:
    learner(controller, 1, (2, 2), 4)  # refuse an unknown name here, not in a worker
    runs = runs or default_runs(society)
    results = list(repeat(partial(_run, society, controller), runs, seed, apply, advance))
    N, T, types = society
    C, rows, width = UPPER.get(controller), [], sqrt(T)
    for kind, regrets in zip(types, zip(*results)):
        ell = schedule(kind.n, K := len(kind.laws), T).ell
        upper = C and C * min(T, sqrt(T) + cbrt(K * T * T * ell / kind.n))
        rows.append(
            Regret(kind.name, kind.n, estimate(regrets), upper, None, kind.n**2 >= K * K * T * ell * ell)
        )
        width += kind.mass * cbrt(K * T * T / kind.n)

    def weighted(values: Any) -> float:
        return float(sum(Fraction(x) * kind.mass for x, kind in zip(values, types)))

    upper = C and weighted(row.upper_bound for row in rows)
    regime = all(row.square_root_regime for row in rows)
    return Simulation(
        Regret("all", N, estimate(list(map(weighted, results))), upper, LOWER * width, regime), rows
    )

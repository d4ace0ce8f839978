"""Seeded repetitions of a random experiment, and what they say about its mean."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from math import log, sqrt
from statistics import fmean, linear_regression, stdev
from typing import Any, NamedTuple, TypeVar

import numpy as np
from flint import arb

R = TypeVar("R")
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
MAX_RUNS = 10**6


class Estimate(NamedTuple):
    """A mean, and its 95% confidence interval by Student's t."""

    mean: float
    low: float
    high: float


def _run(experiment: Callable[[np.random.Generator], R], seed: int, number: int) -> R:
    return experiment(np.random.default_rng([seed, number]))


def repeat(
    experiment: Callable[[np.random.Generator], R],
    runs: int,
    seed: int,
    apply: Map,
    advance: Callable[[int], None],
) -> Iterator[R]:
    """Each run has a generator of its own, so the results do not depend on who runs which."""
    if not 2 <= runs <= MAX_RUNS or seed < 0:
        raise ValueError(f"runs must be from 2 to {MAX_RUNS:,}, and the seed must not be negative")
    for result in apply(partial(_run, experiment, seed), range(runs)):
        yield result
        advance(1)


@cache
def _student(freedom: int) -> float:
    low, high = 0.0, 16.0
    for _ in range(40):
        t = (low + high) / 2
        tails = arb(freedom / (freedom + t * t)).beta_lower(arb(freedom) / 2, arb(1) / 2, regularized=True)
        low, high = (t, high) if float(tails) > 0.05 else (low, t)
    return high


def estimate(samples: Sequence[float]) -> Estimate:
    # Past 200 degrees of freedom the quantile falls by under 1%; keeping it there errs on the safe side.
    mean, radius = fmean(samples), _student(min(len(samples) - 1, 200)) * stdev(samples) / sqrt(len(samples))
    return Estimate(mean, mean - radius, mean + radius)


def exponent(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    """The slope of the least-squares line on logarithmic axes, if all values are positive."""
    if len(set(xs)) < 2 or min(ys) <= 0:
        return None
    return linear_regression(list(map(log, xs)), list(map(log, ys))).slope

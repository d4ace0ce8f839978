"""A RelExp3-style learner, after Lattimore and Szepesvari (2019): exponential weights on relative losses.

The steps write into given arrays, so that the same code runs compiled on doubles and exactly on Fractions.
"""

from math import exp, log, sqrt
from typing import Any, NamedTuple

import numpy as np

from exact.monitoring.relative import Array, Relative

EPSILON = 0.1


class Learner(NamedTuple):
    """In units of V, so that play does not depend on the scale of the losses."""

    values: Array  # [anchor, action, played, symbol]
    norms: Array  # [anchor, action]: that estimator's sup-norm
    needs: Array  # [anchor, action, played]: whether it uses this action's signals
    rate: float
    cap: float


def learner(game: Relative) -> Learner:
    K, values = len(game.actions), (game.values / (game.V or 1)).astype(float)
    sizes = np.abs(values).max(axis=3)
    norms = sizes.max(axis=2)
    # The first rate balances log(K) / eta against 2 K_loc sum(eta). The cap holds extra exploration to 1/4.
    rate, cap = sqrt(log(K) / (4 * game.K_loc)), 1 / (4 * K * max(1, norms.max()))
    return Learner(values, norms, sizes > 0, rate, float(cap))


def mix(weights: Array, play: Array) -> None:
    """`play` holds each action's exploration. Share out the remaining probability by weight."""
    left, total = 1, 0
    for a in range(len(play)):
        left -= play[a]
        total += weights[a]
    for a in range(len(play)):
        play[a] += left * weights[a] / total


def choose(agent: Learner, t: int, totals: Array, weights: Array, play: Array) -> int:
    """Write round t's distribution into `play`, and return the anchor: the action of least estimated loss."""
    K, anchor, total, widest = len(totals), 0, 0.0, 0.0
    eta, alpha = min(agent.cap, agent.rate / sqrt(t)), min(1 / (4 * K), t ** (-0.5 - EPSILON))
    for a in range(K):
        if totals[a] < totals[anchor]:
            anchor = a
    for a in range(K):
        weights[a], play[a] = exp(eta * (totals[anchor] - totals[a])), 0
        total += weights[a]
    for a in range(K):
        norm = agent.norms[anchor, a]
        # An action is plausible if one large estimate could still give it weight.
        if norm and eta * (totals[anchor] - totals[a] + norm / alpha) > log(total * eta / t):
            widest = max(widest, norm)
            for c in range(K):
                if agent.needs[anchor, a, c]:
                    play[c] = 1
    for c in range(K):
        play[c] = alpha / K + play[c] * eta * widest
    mix(weights, play)
    return anchor


def observe(values: Array, anchor: int, played: int, symbol: int, chance: Any, totals: Array) -> None:
    """Add an unbiased estimate of each action's loss minus the anchor's. `played` had this chance."""
    for a in range(len(totals)):
        totals[a] += values[anchor, a, played, symbol] / chance

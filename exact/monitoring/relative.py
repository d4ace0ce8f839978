"""Estimators of every Pareto action's loss relative to every other's."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.monitoring.classifier import classify

Array = NDArray[Any]
MAX_ENTRIES = 4 * 10**6


class Relative(NamedTuple):
    """Actions are numbered by their place in `actions`, and each action's symbols from 0.

    For each outcome i, the sum over c of values[b, a, c, symbols[c, i]] is exactly loss[a][i] - loss[b][i].
    """

    actions: list[int]
    symbols: Array
    values: Array
    V: Fraction  # the largest sup-norm among weak neighbours: V_loc, where the game has one
    K_loc: int  # or the number of actions, if the search for it reached its limit


def relative(loss: Any, feedback: Any) -> Relative:
    result = classify(loss, feedback)
    game, actions, kind = result.certificate.game, result.answer.pareto, result.answer.kind
    if kind == "hopeless":
        raise ValueError("the game is hopeless (not globally observable), so the learner does not cover it")
    if len(actions) < len(game.loss):
        # The whole game's estimators may need the signals of actions that are never played.
        result = classify([game.loss[a] for a in actions], [game.feedback[a] for a in actions])
        if not result.answer.globally_observable:
            raise ValueError(
                f"the game is {kind}, but the learner does not cover it: it plays no degenerate or dominated "
                "action, and without those the game is not globally observable"
            )
    labels = [{s: k for k, s in enumerate(dict.fromkeys(game.feedback[a]))} for a in actions]
    K, F = len(actions), max(map(len, labels))
    if K**3 * F > MAX_ENTRIES:
        raise ValueError(
            f"{K} Pareto actions with {F} symbols are past the learner's limit, K^3 F <= {MAX_ENTRIES:,}"
        )
    steps: list[dict[int, Array]] = [{} for _ in actions]
    for a, b in result.answer.weak_neighbours:
        if (estimator := result.estimator(a, b)) is not None:
            step = np.zeros((K, F), object)
            for c, signals in estimator.items():
                step[c, : len(labels[c])] = [signals[s] for s in labels[c]]
            steps[b][a], steps[a][b] = step, -step
    # Differences telescope along a path. Neighbours connect all cells; breadth first keeps the paths short.
    values = np.zeros((K, K, K, F), object)
    for anchor in range(K):
        reached = [anchor]
        for b in reached:
            for a in sorted(steps[b].keys() - reached):
                values[anchor, a] = values[anchor, b] + steps[b][a]
                reached.append(a)
    V = max((abs(step).max() for around in steps for step in around.values()), default=0)
    symbols = np.array([[own[s] for s in game.feedback[a]] for a, own in zip(actions, labels)])
    return Relative(actions, symbols, values, Fraction(V), result.K_loc or K)

"""Hard instances, in the form that `best_contract` takes. Contracts range over [0, 1]."""

from fractions import Fraction
from itertools import accumulate
from typing import Any

from exact.contracts.instance import MAX_ACTIONS
from exact.numbers import rational, whole


def needle(a: Any, e: Any) -> dict[str, Any]:
    """U is at least 1/2 on [a, a + e], and at most 0 elsewhere. The outcome says only on which side x lies."""
    a, e = rational(a, "a"), rational(e, "e")
    if not 0 <= a < a + e <= 1:
        raise ValueError("the needle [a, a + e] must have a positive width and lie in [0, 1]")
    return {
        "rewards": [0, 1, 0],
        "costs": [0, a / 2, a + e / 2],
        "distributions": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        "A": [[0], [Fraction(1, 2)], [1]],
        "b": [0, 0, 0],
        "box": [[0, 1]],
    }


def sawtooth(teeth: int, raised: int | None = None, lift: Any = Fraction(1, 2)) -> dict[str, Any]:
    """Linear contracts on two outcomes. Tooth k starts at x = k / (2 teeth), where U = 1/2, and falls from there.

    The tooth `raised` gains the share `lift` of the step to the next tooth's chance of success. With all of the
    step, the next tooth vanishes. No other tooth changes, so nothing outside the raised one gives it away.
    """
    teeth = whole(teeth, "teeth", 1, MAX_ACTIONS)
    raised = None if raised is None else whole(raised, "raised", 0, teeth - 1)
    if not 0 < (lift := rational(lift, "lift")) <= 1:
        raise ValueError("lift must be above 0 and at most 1")
    starts = [Fraction(k, 2 * teeth) for k in range(teeth + 1)]
    chances = [1 / (2 - 2 * x) for x in starts]
    if raised is not None:
        chances[raised] += lift * (chances[raised + 1] - chances[raised])
    # These costs leave the agent indifferent between neighbours at the start of each tooth.
    steps = (starts[k] * (chances[k] - chances[k - 1]) for k in range(1, teeth))
    return {
        "rewards": [0, 1],
        "costs": list(accumulate(steps, initial=Fraction(0))),
        "distributions": [[1 - p, p] for p in chances[:teeth]],
        "A": [[0], [1]],
        "b": [0, 0],
        "box": [[0, 1]],
    }

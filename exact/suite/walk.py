"""The sum of fair signs, computed from the binomial law, on which the walk's recurrences are evaluated."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb

LONGEST_WALK = 64

Meaning = Callable[[Fraction], Fraction]


def mean(statistic: Callable[[int, int], int]) -> Meaning:
    """The mean of `statistic(position, steps)`, as a function of the number of steps."""

    def after(length: Fraction) -> Fraction:
        steps = int(length)
        total = sum(comb(steps, heads) * statistic(2 * heads - steps, steps) for heads in range(steps + 1))
        return Fraction(total, 2**steps)

    return after


def instances() -> Iterator[tuple[dict[str, Meaning], dict[str, range]]]:
    """The meanings of the walk's symbols, and the lengths at which to try them."""
    meanings = {
        "walk_square": mean(lambda position, _: position**2),
        "walk_fourth": mean(lambda position, _: position**4),
        "walk_distance": mean(lambda position, _: abs(position)),
        "walk_return": mean(lambda position, _: position == 0),
        "walk_tail": mean(lambda position, steps: 2 * position**2 >= steps),
    }
    yield meanings, {"T": range(LONGEST_WALK + 1)}

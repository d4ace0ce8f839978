"""How much the principal's utility drifts along a sequence of instances."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product

from exact.contracts.payments import minimise
from exact.contracts.solver import Solution
from exact.lp.cones import Faces


def distance(one: Solution, other: Solution) -> Fraction:
    """The supremum of |U - U'|, over the overlay of the two partitions. Each face and program is checked.

    Two actions are played together somewhere only if they are inside the face where their cells meet. They are
    then played on a dense part of it, where U - U' is affine.
    """
    a, b = one.rules, other.rules
    if (a.instance.G, a.instance.h) != (b.instance.G, b.instance.h):
        raise ValueError("the instances must share their range of contracts")
    # The coordinates are x, each instance's g, and the scale.
    forms = [[*f[:-1], 0, f[-1]] for f in a.forms] + [[*f[:-2], 0, *f[-2:]] for f in b.forms[b.first :]]
    faces, gaps = Faces(forms), [Fraction(0)]
    for i, j in product(one.answer.played, other.answer.played):
        tight = faces(equal := [a.first + i, len(a.forms) + j]).tight
        if tight and a.choice(tight) == i and b.choice([k - a.K for k in tight if k >= len(a.forms)]) == j:
            for sign in 1, -1:
                least = minimise([0] * a.d + [sign, -sign], forms, equal).fun or 0
                gaps.append(sign * (a.welfare[i] - b.welfare[j]) - least)
    return max(gaps)


def variation_budget(solutions: Sequence[Solution]) -> Fraction:
    """The sum, over each instance and the next, of the supremum of |U - U'|."""
    return sum((distance(*pair) for pair in pairwise(solutions) if pair[0] is not pair[1]), Fraction(0))

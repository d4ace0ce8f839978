"""Games as linear programs for another solver. No one form is the fastest on every game."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from statistics import median_high

from exact.reports.peer_solvers import Program

Matrix = Sequence[Sequence[Fraction | int]]
Integers = Sequence[Sequence[int]]
Solver = Callable[[Program], Fraction]
Form = Callable[[Solver, Integers], tuple[int, int]]  # the maximin value, as numerator and denominator
Pair = tuple[Fraction, Fraction]


def packing(solve: Solver, A: Integers) -> tuple[int, int]:
    """Make every payoff positive, and maximise sum(y) subject to A y <= top."""
    shift = min(map(min, A)) - 1
    top = max(map(max, A)) - shift  # rather than 1, so that y has a size that suits floats
    total = solve(Program([1] * len(A[0]), [[a - shift for a in row] for row in A], [top] * len(A)))
    return top * total.denominator + shift * total.numerator, total.numerator


def direct(solve: Solver, A: Integers) -> tuple[int, int]:
    """Maximise the guarantee over mixed strategies, as the definition has it."""
    rows = [[1] + [-a for a in column] for column in zip(*A)] + [[0] + [1] * len(A)]
    return solve(Program([1] + [0] * len(A), rows, [0] * len(A[0]) + [1], free=True)).as_integer_ratio()


def anchored(solve: Solver, A: Integers) -> tuple[int, int]:
    """The direct form, measured from the safest row so that the origin is feasible."""
    safest = max(A, key=min)
    others = [row for row in A if row is not safest]
    floor = min(safest)
    slack = [a - floor for a in safest]
    losses = [[a - row[j] for row in others] for j, a in enumerate(safest)]
    unit = median_high(slack) or 1  # a size for the gain that suits floats
    rows = [[unit, *column] for column in losses] + [[0] + [1] * len(others)]
    gain = solve(Program([1] + [0] * len(others), rows, [*slack, 1]))
    return unit * gain.numerator + floor * gain.denominator, gain.denominator


def transposed(form: Form) -> Form:
    """The form on the opponent's side, which matters when the game is far from square."""

    def opposite(solve: Solver, A: Integers) -> tuple[int, int]:
        num, den = form(solve, [[-a for a in column] for column in zip(*A)])
        return -num, den

    return opposite


def _integers(A: Matrix) -> tuple[Integers, int]:
    ratios = [[a.as_integer_ratio() for a in row] for row in A]
    scale = lcm(*{den for row in ratios for _, den in row})
    return [[num * (scale // den) for num, den in row] for row in ratios], scale


def maximin(solve: Solver, form: Form, A: Matrix) -> Fraction:
    integers, scale = _integers(A)
    num, den = form(solve, integers)
    return Fraction(num, den * scale)


def bargain(solve: Solver, form: Form, A: Matrix, B: Matrix) -> Pair:
    """The bargaining point from five LPs: two maximin values, z, and each player's best when both gain z.

    Only one player can gain more than z, so the fifth is left out when the fourth shows who.
    """
    integers, scale = _integers([*A, *B])
    first, second = integers[: len(A)], integers[len(A) :]
    s, d = form(solve, first)
    t, e = form(solve, list(zip(*second)))
    # Gains over the maximin values, in units of 1/d and 1/e. A policy may sum to less than 1: since z >= 0
    # that changes no optimum, and the origin becomes feasible.
    u = [a * d - s for row in first for a in row]
    v = [a * e - t for row in second for a in row]
    ones, b = [1] * len(u), (0, 0, 1)
    both_gain_x0 = [[d] + [-a for a in u], [e] + [-a for a in v], [0, *ones]]
    p, q = solve(Program([1] + [0] * len(u), both_gain_x0, b)).as_integer_ratio()  # z = p/q
    both_gain_z = [[p * d - q * a for a in u], [p * e - q * a for a in v], ones]
    x, k = solve(Program(u, both_gain_z, b)).as_integer_ratio()
    y, h = (p * e, q) if x * q > p * d * k else solve(Program(v, both_gain_z, b)).as_integer_ratio()
    return Fraction(s * k + x, k * d * scale), Fraction(t * h + y, h * e * scale)

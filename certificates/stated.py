"""Game certificates as they are written down, in plain rationals, and their integer form for the rules."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .games import Bargain, Bimatrix, Maximin, Point, Relaxed
from .numbers import Vector, vector
from .verdict import expect

Pair = tuple[Fraction, Fraction]
Matrix = list[list[Fraction]]


class StatedMaximin(NamedTuple):
    A: Matrix
    value: Fraction
    strategy: Vector
    punishment: Vector


class StatedBargain(NamedTuple):
    A: Matrix
    B: Matrix
    maximin: Pair
    advantage: Fraction
    payoff: Pair
    policy: Matrix
    weights: Vector
    strategies: tuple[Vector, Vector]
    punishments: tuple[Vector, Vector]


class StatedRelaxed(NamedTuple):
    bargain: StatedBargain
    eta: Fraction
    relaxation: Fraction
    payoff: Pair
    policy: Matrix
    weights: Vector


def matrix(nums: Sequence[int], den: int, columns: int) -> Matrix:
    entries = Vector(nums, den).fractions()
    return [list(entries[i : i + columns]) for i in range(0, len(entries), columns)]


def pair(nums: Sequence[int], den: int) -> Pair:
    return Fraction(nums[0], den), Fraction(nums[1], den)


def cells(rows: Matrix, like: Matrix) -> list[Fraction]:
    fits = like and list(map(len, rows)) == [len(like[0])] * len(like)
    expect(fits, "the matrices are not all rectangles of one shape")
    return [x for row in rows for x in row]


def _hold_point(
    stated: StatedBargain | StatedRelaxed, like: Matrix, unit: int, *others: Fraction
) -> tuple[Point, Sequence[int]]:
    """The point, and other payoffs over the same denominator."""
    payoffs = [x * unit for x in (*stated.payoff, *others)]
    nums, den = vector(payoffs + cells(stated.policy, like))
    return Point(den, nums[:2], stated.weights.nums, nums[len(payoffs) :]), nums[2 : len(payoffs)]


def hold_maximin(stated: StatedMaximin) -> Maximin:
    A, value, strategy, punishment = stated
    payoffs = vector(cells(A, A))
    return Maximin(len(A), len(A[0]), payoffs, value, strategy, punishment)


def hold_bargain(stated: StatedBargain) -> Bargain:
    nums, unit = vector(cells(stated.A, stated.A) + cells(stated.B, stated.A))
    m, n = len(stated.A), len(stated.A[0])
    game = Bimatrix(m, n, nums[: m * n], nums[m * n :], unit)
    point, (s1, s2, z) = _hold_point(stated, stated.A, unit, *stated.maximin, stated.advantage)
    return Bargain(game, (s1, s2), z, point, stated.strategies, stated.punishments)


def hold_relaxed(stated: StatedRelaxed) -> Relaxed:
    bargain = hold_bargain(stated.bargain)
    point, _ = _hold_point(stated, stated.bargain.A, bargain.game.den)
    return Relaxed(bargain, stated.eta, stated.relaxation, point)

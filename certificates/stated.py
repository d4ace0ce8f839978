"""Game certificates as they are written down, in plain rationals, and their integer form for the rules."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .games import Bargain, Bimatrix, Maximin, Point, Relaxed
from .numbers import Vector, vector
from .verdict import Malformed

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
    cells = Vector(nums, den).fractions()
    return [list(cells[i : i + columns]) for i in range(0, len(cells), columns)]


def pair(nums: Sequence[int], den: int) -> Pair:
    return Fraction(nums[0], den), Fraction(nums[1], den)


def _cells(rows: Matrix, like: Matrix) -> list[Fraction]:
    if not like or list(map(len, rows)) != [len(like[0])] * len(like):
        raise Malformed("the matrices are not all rectangles of one shape")
    return [x for row in rows for x in row]


def _state_point(point: Point, game: Bimatrix) -> tuple[Pair, Matrix, Vector]:
    den, payoff, weights, policy = point
    return pair(payoff, den * game.den), matrix(policy, den, game.columns), Vector(weights, 1)


def _hold_point(
    stated: StatedBargain | StatedRelaxed, like: Matrix, unit: int, *others: Fraction
) -> tuple[Point, Sequence[int]]:
    """The point, and other payoffs over the same denominator."""
    payoffs = [x * unit for x in (*stated.payoff, *others)]
    nums, den = vector(payoffs + _cells(stated.policy, like))
    return Point(den, nums[:2], stated.weights.nums, nums[len(payoffs) :]), nums[2 : len(payoffs)]


def state_maximin(answer: Maximin) -> StatedMaximin:
    return StatedMaximin(matrix(*answer.A, answer.columns), answer.value, answer.strategy, answer.punishment)


def hold_maximin(stated: StatedMaximin) -> Maximin:
    A, value, strategy, punishment = stated
    cells = vector(_cells(A, A))
    return Maximin(len(A), len(A[0]), cells, value, strategy, punishment)


def state_bargain(answer: Bargain) -> StatedBargain:
    game, maximin, z, point, (x1, x2), (y1, y2) = answer
    A, B = (matrix(cells, game.den, game.columns) for cells in (game.A, game.B))
    den = point.den * game.den
    v, policy, weights = _state_point(point, game)
    return StatedBargain(A, B, pair(maximin, den), Fraction(z, den), v, policy, weights, (x1, x2), (y1, y2))


def hold_bargain(stated: StatedBargain) -> Bargain:
    nums, unit = vector(_cells(stated.A, stated.A) + _cells(stated.B, stated.A))
    m, n = len(stated.A), len(stated.A[0])
    game = Bimatrix(m, n, nums[: m * n], nums[m * n :], unit)
    point, (s1, s2, z) = _hold_point(stated, stated.A, unit, *stated.maximin, stated.advantage)
    return Bargain(game, (s1, s2), z, point, stated.strategies, stated.punishments)


def state_relaxed(answer: Relaxed) -> StatedRelaxed:
    bargain, eta, relaxation, point = answer
    return StatedRelaxed(state_bargain(bargain), eta, relaxation, *_state_point(point, bargain.game))


def hold_relaxed(stated: StatedRelaxed) -> Relaxed:
    bargain = hold_bargain(stated.bargain)
    point, _ = _hold_point(stated, stated.bargain.A, bargain.game.den)
    return Relaxed(bargain, stated.eta, stated.relaxation, point)

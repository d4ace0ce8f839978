"""Rules for maximin values, bargaining points and relaxed policies.

A game is held as integers, row by row, in units of 1 / game.den, and so is every payoff in an answer.
The rules use only +, -, * and comparisons, so a `Number` is an int for one game and `Lanes` for a batch.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any, NamedTuple

from .lengths import lengths
from .numbers import Vector
from .verdict import require

Number = Any


class Bimatrix(NamedTuple):
    rows: int
    columns: int
    A: Sequence[Number]
    B: Sequence[Number]
    den: int


class Maximin(NamedTuple):
    rows: int
    columns: int
    A: Vector
    value: Fraction
    strategy: Vector
    punishment: Vector


class Point(NamedTuple):
    """A policy and its payoff, both over `den`, and the weights of a line that supports the game there."""

    den: Number
    payoff: Sequence[Number]
    weights: Sequence[Number]
    policy: Sequence[Number]


class Bargain(NamedTuple):
    """`maximin` and `advantage` are over point.den."""

    game: Bimatrix
    maximin: Sequence[Number]
    advantage: Number
    point: Point
    strategies: Sequence[Vector]
    punishments: Sequence[Vector]


class Relaxed(NamedTuple):
    bargain: Bargain
    eta: Fraction
    relaxation: Fraction
    point: Point


def dot(p: Sequence[Number], r: Sequence[Number]) -> Number:
    return sum(map(mul, p, r))


def mixture(p: Sequence[Number], vectors: Sequence[Sequence[Number]]) -> list[Number]:
    """The sum of p[i] * vectors[i]; empty if p is zero. Zero terms, often most of them, are skipped."""
    weights = list(filter(None, p))
    return [sum(map(mul, weights, entries)) for entries in zip(*compress(vectors, p))]


def distribution(p: Sequence[Number], den: Number, size: int, length: int, name: str) -> None:
    """p / den is a probability distribution on `size` actions, and no longer than the bound."""
    require(len(p) == size, "{} has {} entries, not {}", name, len(p), size)
    require((den > 0) & (sum(p) == den), "{} does not sum to 1", name)
    require(den < 1 << length, "{} is longer than the bound of {} bits", name, length)
    for weight in filter(None, p):
        require(weight >= 0, "{} has a negative entry", name)


def value_of_game(
    own: Sequence[Sequence[Number]],
    other: Sequence[Sequence[Number]],
    value: Number,
    den: Number,
    strategy: Vector,
    punishment: Vector,
    length: int,
) -> None:
    """The strategy secures value / den against every reply, and the punishment concedes no more.

    `own` lists the player's payoffs by its own action, and `other` by its opponent's.
    """
    (x, x_den), (y, y_den) = strategy, punishment
    distribution(x, x_den, len(own), length, "the maximin strategy")
    distribution(y, y_den, len(other), length, "the punishment")
    secured, conceded = value * x_den, value * y_den
    for j, payoff in enumerate(mixture(x, own)):
        require(payoff * den >= secured, "reply {} holds the strategy below its maximin value", j)
    for i, payoff in enumerate(mixture(y, other)):
        require(payoff * den <= conceded, "action {} beats its maximin value against the punishment", i)


def lines(A: Sequence[Number], m: int, n: int) -> tuple[list[Sequence[Number]], list[Sequence[Number]]]:
    """The rows and the columns of a matrix."""
    require(m > 0 and n > 0 and len(A) == m * n, "the payoffs do not fill a {}x{} matrix", m, n)
    return [A[i : i + n] for i in range(0, m * n, n)], [A[j::n] for j in range(n)]


def maximin(answer: Maximin, beta: int) -> None:
    m, n, (A, unit), value, strategy, punishment = answer
    require(unit > 0, "the payoffs' denominator is not positive")
    rows, columns = lines(A, m, n)
    length = lengths(m, n, beta).strategy
    value_of_game(rows, columns, value.numerator * unit, value.denominator, strategy, punishment, length)


def efficient(game: Bimatrix, point: Point, length: int) -> None:
    """The policy earns the payoff, and no policy has a larger total under the positive weights."""
    den, (v1, v2), (mu1, mu2), policy = point
    A, B = game.A, game.B
    distribution(policy, den, len(A), length, "the policy")
    require((dot(policy, A) == v1) & (dot(policy, B) == v2), "the policy does not earn the stated payoff")
    require((mu1 > 0) & (mu2 > 0), "the weights are not positive")
    level = mu1 * v1 + mu2 * v2
    for a in range(len(A)):
        require((mu1 * A[a] + mu2 * B[a]) * den <= level, "joint action {} lies above the weighted line", a)


def bargain(answer: Bargain, beta: int) -> None:
    """The payoff v is the only lexicographic maximum of (smaller advantage, larger advantage).

    Let a feasible u have both advantages at least z. If v's advantages are equal, u >= v, and efficiency
    gives u = v. Otherwise say v gives z to player 1, who can get no more than v1. Then u1 = v1, so u's
    advantages are ordered as v's are; efficiency gives u2 <= v2, and u is worse unless u = v.
    """
    game, (s1, s2), z, point, (x1, x2), (y1, y2) = answer
    m, n, A, B, unit = game
    den, (v1, v2), _, _ = point
    require(unit > 0, "the payoffs' denominator is not positive")
    (A_rows, A_columns), (B_rows, B_columns) = lines(A, m, n), lines(B, m, n)
    bound = lengths(m, n, beta)
    efficient(game, point, bound.policy)
    value_of_game(A_rows, A_columns, s1, den, x1, y1, bound.strategy)
    value_of_game(B_columns, B_rows, s2, den, x2, y2, bound.strategy)
    z1, z2 = v1 - s1, v2 - s2
    require((z1 >= z) & (z2 >= z) & ((z1 == z) | (z2 == z)), "z is not the smaller advantage")
    for player, ahead, v, payoffs in (1, z1 >= z2, v1, A), (2, z2 >= z1, v2, B):
        if ahead is not True:
            for a, r in enumerate(payoffs):
                require(ahead | (r * den <= v), "joint action {} helps player {}, who is behind", a, player)


def relaxed(answer: Relaxed, beta: int) -> tuple[Number, Number]:
    """Given a checked bargain: the point has the largest total with advantages >= z - relaxation * eta.

    The total is the weighted total, less a multiple of the payoff of the player who weighs more; so the
    point is optimal if that player is at its floor. Returns whether each player is at its floor.
    """
    (game, (s1, s2), z, (den, _, _, _), _, _), eta, relaxation, point = answer
    require(eta >= 0 and relaxation >= 0, "eta or the relaxation is negative")
    slack = relaxation * eta
    gamma = slack.denominator.bit_length()
    efficient(game, point, lengths(game.rows, game.columns, beta, gamma).relaxed_policy)
    p, q = (slack * game.den).as_integer_ratio()
    tight = []
    for player, s, w, mu, other in zip((1, 2), (s1, s2), point.payoff, point.weights, point.weights[::-1]):
        excess = w * (den * q) - ((s + z) * q - p * den) * point.den
        require(excess >= 0, "the relaxed policy leaves player {} below its floor", player)
        require((mu <= other) | (excess == 0), "the total rises if player {} gets less", player)
        tight.append(excess == 0)
    return tight[0], tight[1]

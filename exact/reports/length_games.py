"""Seeded games whose answers are long: those built to near the bound, and a controller's estimates."""

from fractions import Fraction
from math import isqrt
from random import Random

from exact.games.game import Game
from exact.population import Schedule

DRAWS = 64  # samples of one mean that are really drawn


def hadamard_core(k: int) -> list[list[int]]:
    """Paley's Hadamard matrix of order k + 1, without its first row and column of ones.

    k must be a prime that is 3 modulo 4.
    """
    squares = {x * x % k for x in range(1, k)}
    return [[1 if (j - i) % k in squares else -1 for j in range(k)] for i in range(k)]


def near_bound(rng: Random, k: int, bits: int) -> Game:
    """A Hadamard core for player 1 and its negative for player 2, with every payoff shrunk a little.

    The maximin system borders the core with ones, and so all but attains Hadamard's inequality. The noise
    stops fractions from cancelling, and opposed payoffs put both policies inside an edge of the frontier.
    """
    top, core = 2**bits - 1, hadamard_core(k)
    A, B = (
        [[Fraction(side * sign * (top - rng.getrandbits(bits // 2)), top) for sign in row] for row in core]
        for side in (1, -1)
    )
    return Game(A, B)


def sample_mean(rng: Random, low: int, plan: Schedule) -> Fraction:
    """The mean of q rounded rewards, each uniform on an interval of length 1/2 that starts at low / 2^b.

    q can pass 10^12, so the deviation of the first draws is scaled to the variance of all q.
    """
    draws, width = min(plan.q, DRAWS), 2 ** (plan.b - 1) - 1
    deviation = 2 * sum(rng.getrandbits(plan.b - 1) for _ in range(draws)) - draws * width
    scaled = isqrt(deviation**2 * plan.q // draws) * (1 if deviation > 0 else -1)
    return Fraction(plan.q * low + (plan.q * width + scaled) // 2, plan.q << plan.b)


def empirical(rng: Random, k: int, plan: Schedule) -> Game:
    """The stated controller's estimate of a random k x k game."""
    A, B = (
        [[sample_mean(rng, rng.getrandbits(plan.b - 1), plan) for _ in range(k)] for _ in range(k)]
        for _ in range(2)
    )
    return Game(A, B)


def tolerance(plan: Schedule) -> Fraction:
    """The least multiple of 2^-b that is at least sqrt(ell / 2q) + 2^-b."""
    return Fraction(isqrt((plan.ell * 4**plan.b - 1) // (2 * plan.q)) + 2, 2**plan.b)

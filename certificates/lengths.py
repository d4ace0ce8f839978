"""How long an answer may be. The length of p/q is the bit length of max(|p|, q).

docs/bit-lengths.md derives these bounds.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple


class Lengths(NamedTuple):
    strategy: int
    maximin: int
    policy: int
    payoff: int
    advantage: int
    relaxed_policy: int
    relaxed_payoff: int


def bits(integers: Sequence[int]) -> int:
    """Raises TypeError for a float or a NumPy integer."""
    return max({*map(int.bit_length, integers)})


@lru_cache(maxsize=1024)
def lengths(rows: int, columns: int, beta: int, gamma: int = 0) -> Lengths:
    """Bounds for a game whose common denominator, and numerators over it, have at most beta bits.

    gamma is the bit length of the denominator of relaxation * eta.
    """
    k = min(rows, columns)
    sigma = (k - 1) * beta + isqrt((k + 1) ** (k + 1)).bit_length()  # Hadamard's inequality
    policy = 2 * sigma + beta + 2
    relaxed = policy + beta + 1 + gamma
    return Lengths(sigma, sigma + beta, policy, policy + beta, policy + beta + 1, relaxed, relaxed + beta)

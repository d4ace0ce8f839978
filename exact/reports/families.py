"""Seeded families of payoff matrices, for benchmarks and tests."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

Payoffs = list[list[Fraction]]
Family = Callable[[Random, int, int], Payoffs]  # from a generator, rows and columns

TINY = Fraction(1, 10**30)
HUGE = 10**400


def _fill(rows: int, columns: int, entry: Callable[[], Fraction | int]) -> Payoffs:
    return [[Fraction(entry()) for _ in range(columns)] for _ in range(rows)]


def uniform(bits: int) -> Family:
    """Multiples of 2^-bits in [0, 1), as a controller's quantised estimates are."""
    return lambda rng, rows, columns: _fill(rows, columns, lambda: Fraction(rng.getrandbits(bits), 2**bits))


def zero_one(rng: Random, rows: int, columns: int) -> Payoffs:
    return _fill(rows, columns, lambda: rng.getrandbits(1))


def signed_hilbert(rng: Random, rows: int, columns: int) -> Payoffs:
    """So ill-conditioned that floating-point solvers find the wrong support. There is one of each shape."""
    return [[Fraction((-1) ** (i + j), i + j + 1) for j in range(columns)] for i in range(rows)]


def repeated_rows(rng: Random, rows: int, columns: int) -> Payoffs:
    distinct = uniform(8)(rng, max(1, rows // 4), columns)
    return [list(rng.choice(distinct)) for _ in range(rows)]


def low_rank(rng: Random, rows: int, columns: int) -> Payoffs:
    """Rank at most 3."""
    left, right = ([[rng.randint(-16, 16) for _ in range(3)] for _ in range(k)] for k in (rows, columns))
    return [[Fraction(sum(a * b for a, b in zip(u, v))) for v in right] for u in left]


def nearly_constant(rng: Random, rows: int, columns: int) -> Payoffs:
    """As floats, all ones."""
    return _fill(rows, columns, lambda: 1 + rng.getrandbits(8) * TINY)


def nearly_tied(rng: Random, rows: int, columns: int) -> Payoffs:
    """Small integers whose ties are broken by noise that no float can see."""
    return _fill(rows, columns, lambda: rng.randint(0, 3) + rng.getrandbits(8) * TINY)


def all_huge(rng: Random, rows: int, columns: int) -> Payoffs:
    """Past the range of a float, with all 400 digits random."""
    return _fill(rows, columns, lambda: rng.randint(0, HUGE))


def few_huge(rng: Random, rows: int, columns: int) -> Payoffs:
    """One payoff in fifty, of either sign, is so large that scaling turns the others into zeros."""
    return _fill(
        rows, columns, lambda: rng.choice((-HUGE, HUGE)) if rng.random() < 0.02 else rng.getrandbits(8)
    )


HARD: dict[str, Family] = {
    "0/1": zero_one,
    "signed Hilbert": signed_hilbert,
    "repeated rows": repeated_rows,
    "low rank": low_rank,
    "1 + 1e-30 noise": nearly_constant,
    "small integers + 1e-30 noise": nearly_tied,
    "all up to 1e400": all_huge,
    "a few of 1e400": few_huge,
}

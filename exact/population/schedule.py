"""The committing controllers' parameters, in integers: a float's cube root or logarithm can be off by one."""

from fractions import Fraction
from math import ceil
from numbers import Integral
from typing import NamedTuple

from flint import fmpz


class Schedule(NamedTuple):
    """If h > T, the controller does not explore, and plays one fixed action."""

    ell: int  # ceil(log2(4KT))
    q: int  # samples of each joint action
    h: int  # rounds of exploration: ceil(Kq / n)
    b: int  # samples are rounded down to multiples of 2^-b: ceil(log2(16T))


def count(value: object, name: str, least: int) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise ValueError(f"{name}: expected an integer, found {value!r:.40}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}")
    return int(value)  # NumPy's integers would wrap


class Rule(NamedTuple):
    """q^3 is about `effort` n^2 T^2 ell / K^2, and the confidence radius is sqrt(`spread` ell / q)."""

    effort: Fraction
    spread: Fraction
    relaxation: int


RULES = {"stated": Rule(Fraction(1), Fraction(1, 2), 4), "tuned": Rule(Fraction(13, 8), Fraction(13, 50), 2)}


def _root_up(x: Fraction, k: int) -> int:
    """The least integer whose k-th power is at least x > 0."""
    return int(fmpz(ceil(x) - 1).root(k)) + 1


def schedule(n: int, K: int, T: int, rule: Rule = RULES["stated"]) -> Schedule:
    """For n >= 1 dyads of one type, whose game has K >= 4 joint actions, over T >= K rounds."""
    n, K = count(n, "n", 1), count(K, "K", 4)
    T = count(T, "T", K)
    ell = (4 * K * T - 1).bit_length()
    q = _root_up(rule.effort * n * n * T * T * ell / (K * K), 3)
    return Schedule(ell, q, -(-K * q // n), (16 * T - 1).bit_length())


def tolerance(plan: Schedule, rule: Rule) -> Fraction:
    """The confidence radius rounded up to the mesh, and one mesh more for the rounding of rewards."""
    return Fraction(_root_up(rule.spread * plan.ell * 4**plan.b / plan.q, 2) + 1, 2**plan.b)

"""The stated controller's parameters, in integers: a float's cube root or logarithm can be off by one."""

from numbers import Integral
from typing import NamedTuple

from flint import fmpz


class Schedule(NamedTuple):
    """If h > T, the controller does not explore, and plays one fixed action."""

    ell: int  # ceil(log2(4KT))
    q: int  # samples of each joint action: ceil(cbrt(n^2 T^2 ell / K^2))
    h: int  # rounds of exploration: ceil(Kq / n)
    b: int  # samples are rounded down to multiples of 2^-b: ceil(log2(16T))


def _count(value: object, name: str, least: int) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise ValueError(f"{name}: expected an integer, found {value!r:.40}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}")
    return int(value)  # NumPy's integers would wrap


def schedule(n: int, K: int, T: int) -> Schedule:
    """For n >= 1 dyads of one type, whose game has K >= 4 joint actions, over T >= K rounds."""
    n, K = _count(n, "n", 1), _count(K, "K", 4)
    T = _count(T, "T", K)
    ell = (4 * K * T - 1).bit_length()
    q = int(fmpz((n * n * T * T * ell - 1) // (K * K)).root(3)) + 1
    return Schedule(ell, q, -(-K * q // n), (16 * T - 1).bit_length())

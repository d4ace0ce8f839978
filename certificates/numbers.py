"""Rationals as integers over a shared denominator, and their spelling in a certificate."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from flint import fmpz

from .verdict import Malformed

MAX_DIGITS = 1_000_000
MAX_VECTOR_BITS = 2**32

_RATIONAL = re.compile(r"(-?[0-9]+)(?:/([0-9]+))?")


class Vector(NamedTuple):
    """The rationals nums[i] / den, not necessarily in lowest terms."""

    nums: Sequence[int]
    den: int

    def fractions(self) -> tuple[Fraction, ...]:
        zero, den = Fraction(0), self.den
        return tuple([Fraction(num, den) if num else zero for num in self.nums])


def share(nums: Sequence[int], dens: Sequence[int]) -> Vector:
    """Put the rationals nums[i] / dens[i] over their least common denominator."""
    distinct = list(map(int, set(dens)))
    if len(distinct) == 1:
        return Vector(nums, distinct[0])
    den, count = 1, len(nums) - (nums.count(0) if len(nums) > 4096 else 0)  # zeros take no room
    for d in distinct:
        den = lcm(den, d)
        if count * den.bit_length() > MAX_VECTOR_BITS:
            raise Malformed("over their common denominator these numbers pass the limit of 512 MiB")
    factor = {d: den // d for d in distinct}
    return Vector([num * factor[d] for num, d in zip(nums, dens)], den)


def vector(values: Sequence[Fraction | int]) -> Vector:
    return share([x.numerator for x in values], [x.denominator for x in values])


def integer(digits: str) -> int:
    """Read decimal digits. CPython's own conversion is quadratic, and refuses more than 4,300."""
    if len(digits) > MAX_DIGITS:
        raise Malformed(f"a number has more than {MAX_DIGITS:,} digits, the limit")
    return int(digits) if len(digits) < 600 else int(fmpz(digits))


def read(text: object) -> Fraction:
    match = _RATIONAL.fullmatch(text) if isinstance(text, str) else None
    if not match or not (den := integer(match[2] or "1")):
        raise Malformed(f'expected a rational such as "2/3", found {text!r:.40}')
    return Fraction(integer(match[1]), den)


def write(x: Fraction | int) -> str:
    """Spell a rational as "p/q" or "p", however long it is."""
    return str(fmpz(x.numerator)) if x.denominator == 1 else f"{fmpz(x.numerator)}/{fmpz(x.denominator)}"

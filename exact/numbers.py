"""Numbers, vectors and matrices as users give them."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from numbers import Rational, Real
from operator import index
from typing import Any

from flint import fmpq, fmpz

from certificates.numbers import Vector, integer, share, vector

MAX_EXPONENT = 10_000

_QUOTIENT = re.compile(r"([+-]?)([0-9]+)\s*/\s*([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?[0-9]+))?")


def _parse(text: str) -> Fraction:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if match := _QUOTIENT.fullmatch(text):
        sign, num, den = match[1], integer(match[2]), integer(match[3])
        if den == 0:
            raise ValueError(f"{text!r:.40} has a zero denominator")
    elif match := _DECIMAL.fullmatch(text):
        sign, whole, decimals, power = match.groups("0")
        exponent = integer(power.removeprefix("+"))
        if abs(exponent) > MAX_EXPONENT:
            raise ValueError(f"the exponent of {text!r:.40} is past the limit of {MAX_EXPONENT:,}")
        exponent -= len(decimals)
        num, den = integer(whole + decimals) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
    else:
        raise ValueError(f"{text!r:.40} is not a finite number such as 2/3, 0.25 or 1e-3")
    return Fraction(-num if sign == "-" else num, den)


def _convert(value: Any) -> Fraction:
    if isinstance(value, str):
        return _parse(value)
    if isinstance(value, Rational | fmpq | fmpz) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal):
        return _parse(str(value))  # a float means the decimal that it prints as
    raise ValueError(f"expected a number, found {value!r:.40}")


def rational(value: Any, place: str) -> Fraction:
    """One number. `place` names it in an error."""
    try:
        return _convert(value)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def rationals(values: Sequence[Any], place: Callable[[int], str]) -> Vector:
    """Many numbers, over their least common denominator. `place(i)` names values[i] in an error."""
    kinds = set(map(type, values))
    if kinds <= {int}:
        return Vector(values, 1)
    if kinds == {Fraction}:
        # The slots are several times faster to read than the properties that wrap them. A Fraction
        # made from NumPy integers keeps them, and they would wrap: index() makes them Python's.
        nums = [index(x._numerator) for x in values]
        return share(nums, [index(x._denominator) for x in values])
    converted: list[Fraction | int] = []
    try:
        for x in values:
            converted.append(x if type(x) is int else _convert(x))
    except ValueError as error:
        raise ValueError(f"{place(len(converted))}: {error}") from None
    return vector(converted)


def entries(values: Any, place: str) -> Sequence[Any]:
    """The items of a list, tuple, array or matrix."""
    if type(values) is list or type(values) is tuple:
        return values
    if hasattr(values, "toarray"):
        values = values.toarray()
    if hasattr(values, "__array__") and hasattr(values, "to_numpy"):
        values = values.to_numpy()  # iterating a data frame would give its column names
    # tolist() would widen a float32, and so change the decimal that it prints as.
    if hasattr(values, "tolist") and str(getattr(values, "dtype", "")) not in ("float16", "float32"):
        values = values.tolist()
    if not isinstance(values, str | bytes | Mapping | Set):
        try:
            return list(values)
        except TypeError:
            pass
    raise ValueError(f"{place}: expected a list, found {values!r:.40}")


def table(matrix: Any, name: str) -> tuple[int, int, list[Any]]:
    """A rectangular matrix with at least one entry: its rows, its columns, and its entries row by row."""
    rows = entries(matrix, name)
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [entries(row, f"{name}[{i}]") for i, row in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(f"{name}[{i}] has {len(rows[i])} entries, but {name}[0] has {len(rows[0])}")
    if not rows or not rows[0]:
        raise ValueError(f"{name} is empty: it needs at least one row and one column")
    return len(rows), len(rows[0]), list(chain.from_iterable(rows))

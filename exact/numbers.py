"""Numbers, vectors and matrices as users give them."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import gcd
from numbers import Rational, Real
from operator import index
from typing import Any

from flint import fmpq, fmpz

from certificates.numbers import MAX_VECTOR_BITS, Vector, integer, share, write

MAX_EXPONENT = 10_000

_NUMBER = re.compile(
    r"""\s*+ ([+-]?) (?=\.?[0-9]) ([0-9]*+)
        (?: \s*+ / \s*+ ([0-9]++)                           # a quotient
          | \.?+ ([0-9]*+) (?: [eE] ([+-]?[0-9]++) )?       # or a decimal
        ) \s*+""",
    re.VERBOSE,
)


@lru_cache(256)
def _power_of_ten(exponent: int) -> int:
    return int(10**exponent)


def _parse(text: str) -> tuple[int, int]:
    """The numerator and the positive denominator, in lowest terms."""
    if not (match := _NUMBER.fullmatch(text.replace("\N{MINUS SIGN}", "-"))):
        raise ValueError(f"{text!r:.40} is not a finite number such as 2/3, 0.25 or 1e-3")
    sign, whole, below, decimals, power = match.groups()
    if below:
        num, den = integer(whole), integer(below)
        if den == 0:
            raise ValueError(f"{text!r:.40} has a zero denominator")
    else:
        num, den = integer(whole + decimals), 10 ** len(decimals)
    if power:
        exponent = integer(power.removeprefix("+"))
        if abs(exponent) > MAX_EXPONENT:
            raise ValueError(f"the exponent of {text!r:.40} is past the limit of {MAX_EXPONENT:,}")
        num, den = num * _power_of_ten(max(exponent, 0)), den * _power_of_ten(max(-exponent, 0))
    common = gcd(num, den)
    return (-num if sign == "-" else num) // common, den // common


def _fixed_point(texts: Sequence[str]) -> Vector | None:
    """Short integers, or decimals of one length, as programs write them: much faster in bulk."""
    places = len(texts[0].partition(".")[2][:200])
    decimals = rf"\.[0-9]{{{places}}}" if places else ""
    joined = " ".join(texts) + " "
    if joined.count(" ") != len(texts) or not re.fullmatch(rf"(?:-?[0-9]{{1,200}}+{decimals} )*+", joined):
        return None
    nums = list(map(int, joined.replace(".", "").split() if places else texts))
    common = gcd(10**places, *nums)
    return Vector([num // common for num in nums] if common > 1 else nums, 10**places // common)


def _ratio(value: Any) -> tuple[int, int]:
    if isinstance(value, str):
        return _parse(value)
    if isinstance(value, Rational | fmpq | fmpz) and not isinstance(value, bool):
        return int(value.numerator), int(value.denominator)
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        return _parse(str(value))  # a float means the decimal that it prints as
    raise ValueError(f"expected a number, found {value!r:.40}")


def rational(value: Any, place: str) -> Fraction:
    """One number. `place` names it in an error."""
    try:
        return Fraction(*_ratio(value))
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
        nums = list(map(index, [x._numerator for x in values]))
        return share(nums, [x._denominator for x in values])
    if kinds == {int, Fraction}:  # as in the rows of a sparse program
        return share(list(map(index, [x.numerator for x in values])), [x.denominator for x in values])
    texts = all(issubclass(kind, str) for kind in kinds)  # a document's decimals are text too
    if texts and (fast := _fixed_point(values)):
        return fast
    if texts and len(values) > 1000 and 2 * len(distinct := list(dict.fromkeys(values))) < len(values):
        known, den = rationals(distinct, lambda i: place(values.index(distinct[i])))
        if len(values) * (max(map(int.bit_length, known)) + den.bit_length()) <= MAX_VECTOR_BITS:
            return Vector(list(map(dict(zip(distinct, known)).__getitem__, values)), den)
    nums, dens, room = [], [], MAX_VECTOR_BITS
    try:
        for x in values:
            num, den = (x, 1) if type(x) is int else _ratio(x)
            if (room := room - num.bit_length() - den.bit_length()) < 0:  # "1e10000" is short only as text
                raise ValueError("the numbers up to here pass the limit of 512 MiB")
            nums.append(num)
            dens.append(den)
    except ValueError as error:
        raise ValueError(f"{place(len(nums))}: {error}") from None
    return share(nums, dens)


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


def whole(value: Any, place: str, least: int, most: int) -> int:
    x = rational(value, place)
    if x.denominator != 1 or not least <= x <= most:
        raise ValueError(f"{place} must be an integer from {least} to {most:,}, not {write(x):.40}")
    return int(x)

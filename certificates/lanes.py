"""One integer for each game of a batch, with arithmetic that cannot wrap."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .verdict import require

Array = NDArray[Any]


class Lanes:
    """Integers with a bound on their magnitude.

    Each operation works out the bound on its result first. It runs in int64 only if that bound fits, and
    otherwise on Python integers. A comparison gives an array of bools.
    """

    __slots__ = ("bound", "values")

    def __init__(self, values: Array, bound: int) -> None:
        self.values, self.bound = values, bound

    def at(self, game: int) -> int:
        return int(self.values[game])

    def above(self, ratio: Fraction, den: "Lanes") -> Array:
        """Where self / den > ratio, for a positive den."""
        return np.asarray(self * ratio.denominator > den * ratio.numerator)

    def largest_over(self, den: "Lanes") -> tuple[int, Fraction]:
        """The first game in which self / den is largest, and that ratio."""
        game = 0
        while (higher := self.above(ratio := Fraction(self.at(game), den.at(game)), den)).any():
            game = int(higher.argmax())
        return game, ratio

    def _apply(self, operation: Callable[..., Array], other: "Lanes | int", bound: int) -> "Lanes":
        dtype = np.int64 if max(bound, self.bound, _bound(other)) < 2**63 else object
        return Lanes(operation(self.values, _values(other), dtype=dtype, casting="unsafe"), bound)

    def __add__(self, other: "Lanes | int") -> "Lanes":
        return self._apply(np.add, other, self.bound + _bound(other)) if _bound(other) else self

    def __sub__(self, other: "Lanes | int") -> "Lanes":
        return self._apply(np.subtract, other, self.bound + _bound(other))

    def __mul__(self, other: "Lanes | int") -> "Lanes":
        return self._apply(np.multiply, other, self.bound * _bound(other))

    __radd__, __rmul__ = __add__, __mul__

    # NumPy 2 compares int64 with a Python integer of any size exactly.
    def __eq__(self, other: Any) -> Any:
        return self.values == _values(other)

    def __lt__(self, other: "Lanes | int") -> Any:
        return self.values < _values(other)

    def __le__(self, other: "Lanes | int") -> Any:
        return self.values <= _values(other)

    def __gt__(self, other: "Lanes | int") -> Any:
        return self.values > _values(other)

    def __ge__(self, other: "Lanes | int") -> Any:
        return self.values >= _values(other)


def _bound(x: Lanes | int) -> int:
    return x.bound if isinstance(x, Lanes) else abs(x)


def _values(x: Lanes | int) -> Any:
    return x.values if isinstance(x, Lanes) else x


def lanes(table: Array, games: int) -> list[Lanes]:
    """The columns of a table of integers that has one row for each game."""
    exact = table.dtype == np.int64 or {*map(type, table.flat)} == {int}
    require(exact and table.ndim == 2 and len(table) == games, "a batch needs one row of integers per game")
    columns = np.ascontiguousarray(table.T)
    bounds = map(max, columns.max(axis=1).tolist(), [-low for low in columns.min(axis=1).tolist()])
    return [
        Lanes(column.astype(np.int64, copy=False) if bound < 2**63 else column, bound)
        for column, bound in zip(columns, bounds)
    ]

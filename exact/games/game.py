"""A two-player game in normal form."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from certificates.games import Bimatrix
from certificates.numbers import Vector
from exact.numbers import rationals, table

T = TypeVar("T")
Matrix = tuple[tuple[Fraction, ...], ...]


def by_row(cells: tuple[T, ...], columns: int) -> tuple[tuple[T, ...], ...]:
    return tuple([cells[i : i + columns] for i in range(0, len(cells), columns)])


def _labels(labels: Sequence[str] | None, count: int, name: str) -> tuple[str, ...] | None:
    if labels is None:
        return None
    if isinstance(labels, str) or len(labels) != count:
        raise ValueError(f"{name}: expected a list of {count} labels, found {labels!r:.40}")
    return tuple(map(str, labels))


class Game:
    """Player 1 picks the row and gets A[row][column]; player 2 picks the column and gets B[row][column].

    Games are equal when their payoffs are: the title and labels are for display.
    """

    __slots__ = ("bimatrix", "column_labels", "row_labels", "title")

    def __init__(
        self,
        A: Any,
        B: Any,
        *,
        title: str = "",
        row_labels: Sequence[str] | None = None,
        column_labels: Sequence[str] | None = None,
    ) -> None:
        m, n, a = table(A, "A")
        rows, columns, b = table(B, "B")
        if m != rows or n != columns:
            raise ValueError(f"A is {m}x{n} but B is {rows}x{columns}; both are indexed [row][column]")
        K = m * n
        nums, den = rationals(a + b, lambda i: f"{'AB'[i // K]}[{i % K // n}][{i % n}]")
        self.bimatrix = Bimatrix(m, n, nums[:K], nums[K:], den)
        self.title = title
        self.row_labels = _labels(row_labels, m, "row_labels")
        self.column_labels = _labels(column_labels, n, "column_labels")

    @property
    def shape(self) -> tuple[int, int]:
        return self.bimatrix.rows, self.bimatrix.columns

    @property
    def A(self) -> Matrix:
        return by_row(Vector(self.bimatrix.A, self.bimatrix.den).fractions(), self.bimatrix.columns)

    @property
    def B(self) -> Matrix:
        return by_row(Vector(self.bimatrix.B, self.bimatrix.den).fractions(), self.bimatrix.columns)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.bimatrix == other.bimatrix

    def __hash__(self) -> int:
        return hash((*self.shape, *self.bimatrix.A, *self.bimatrix.B, self.bimatrix.den))

    def __repr__(self) -> str:
        return "<Game {}x{}{}>".format(*self.shape, f" {self.title!r}" if self.title else "")

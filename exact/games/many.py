"""Bargaining points of many games at once."""

from collections.abc import Callable, Sequence
from operator import index
from typing import Any, overload

import numpy as np

from certificates import batches, evidence
from certificates.batches import BATCH, Games
from certificates.games import Bimatrix
from certificates.lanes import Array
from exact.games.batch_search import search
from exact.games.results import BargainResult
from exact.games.solvers import bargain_bimatrix
from exact.lp.matrix_games import is_small

# With fewer games than this, the checker is faster on each in turn than on NumPy vectors.
FEW = 100

Part = Callable[[int], BargainResult]


class Bargains(Sequence[BargainResult]):
    """Solved and checked games. An item is put together when it is read."""

    def __init__(self, parts: Sequence[Part], games: range) -> None:
        self._parts, self._games = parts, games

    def __len__(self) -> int:
        return len(self._games)

    @overload
    def __getitem__(self, i: int) -> BargainResult: ...
    @overload
    def __getitem__(self, i: slice) -> "Bargains": ...
    def __getitem__(self, i: int | slice) -> "BargainResult | Bargains":
        if isinstance(i, slice):
            return Bargains(self._parts, self._games[i])
        part, g = divmod(self._games[i], BATCH)
        return self._parts[part](g)

    def __repr__(self) -> str:
        return f"<Bargains of {len(self)} games>"


def _integers(values: Any, name: str) -> Array:
    """A copy as int64 if that fits, else as Python integers."""
    # NumPy would turn a list that mixes negative and 64-bit integers into floats.
    array = np.asarray(values) if hasattr(values, "dtype") else np.array(values, dtype=object)
    if array.shape == (0,):
        array = array.reshape(0, 1, 1)
    if array.ndim != 3 or 0 in array.shape[1:]:
        raise ValueError(f"{name} must have the shape (games, rows, columns), not {array.shape}")
    if not np.can_cast(array.dtype, np.int64):
        cells = array.ravel().tolist()
        try:
            array = np.array(list(map(index, cells)), dtype=object).reshape(array.shape)
        except TypeError:
            i = next(i for i, x in enumerate(cells) if not hasattr(x, "__index__"))
            place = name + "".join(f"[{k}]" for k in np.unravel_index(i, array.shape))
            raise ValueError(f"{place}: expected an integer, found {cells[i]!r:.40}") from None
    try:
        return array.astype(np.int64)
    except OverflowError:
        return array


def _solve(games: Games) -> Part:
    m, n, A, B, _ = games

    def game(g: int) -> Bimatrix:
        return Bimatrix(m, n, A[g].tolist(), B[g].tolist(), 1)

    if len(A) < FEW or not is_small(m, n):
        return [bargain_bimatrix(game(g)) for g in range(len(A))].__getitem__
    tables = search(games)
    batches.bargains(games, tables)
    return lambda g: BargainResult(evidence.bargain(game(g), *[table[g].tolist() for table in tables]))


def bargain_many(A: Any, B: Any) -> Bargains:
    """`bargain` for each game of two integer arrays with the shape (games, rows, columns)."""
    A, B = _integers(A, "A"), _integers(B, "B")
    if A.shape != B.shape:
        raise ValueError(f"A has the shape {A.shape} but B has {B.shape}")
    count, m, n = A.shape
    A, B = A.reshape(count, m * n), B.reshape(count, m * n)
    parts = [_solve(Games(m, n, A[g : g + BATCH], B[g : g + BATCH], 1)) for g in range(0, count, BATCH)]
    return Bargains(parts, range(count))

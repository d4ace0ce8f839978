"""The rules for one game, applied to many at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import evidence, games
from .games import Bargain, Bimatrix
from .lanes import Array, lanes

# Enough games to hide the cost of each NumPy call, and few enough to stay in the cache.
BATCH = 6000


class Games(NamedTuple):
    """A and B have one row for each game: its payoffs, in units of 1 / den."""

    rows: int
    columns: int
    A: Array
    B: Array
    den: int


# An untrusted search. It returns the three rows of a bargain, as tables with one row for each game.
Search = Callable[[Games], Sequence[Array]]


def beta(game: Bimatrix) -> int:
    """The input length of the batch's longest game."""
    return max(game.den, *(r.bound for r in [*game.A, *game.B])).bit_length()


def bargains(batch: Games, tables: Sequence[Array]) -> Bargain:
    """Check the bargain of every game, and return them as one record of Lanes."""
    A, B, *rows = (lanes(table, len(batch.A)) for table in (batch.A, batch.B, *tables))
    answer = evidence.bargain(Bimatrix(batch.rows, batch.columns, A, B, batch.den), *rows)
    games.bargain(answer, beta(answer.game))
    return answer


def frozen(rows: int, columns: int, payoffs: Array, den: int) -> Games:
    """Games from a table with A, then B, in each row. A search can read them but not change them."""
    payoffs.flags.writeable = False
    return Games(rows, columns, payoffs[:, : rows * columns], payoffs[:, rows * columns :], den)

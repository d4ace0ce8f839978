"""Maximin values, bargaining points and relaxed policies, one game at a time."""

from fractions import Fraction
from typing import Any

from certificates import check, evidence
from certificates.games import Bargain, Bimatrix, Maximin, Relaxed
from certificates.numbers import Vector
from exact.games.frontier import egalitarian, floors, frontier, utilitarian
from exact.games.game import Game
from exact.games.results import BargainResult, MaximinResult, RelaxedResult
from exact.lp.matrix_games import value_row
from exact.numbers import rational, rationals, table


def maximin(A: Any) -> MaximinResult:
    """The most that the player who picks the row of A can secure with a mixed strategy."""
    m, n, cells = table(A, "A")
    payoffs = rationals(cells, lambda a: f"A[{a // n}][{a % n}]")
    den, value, *mixtures = value_row(payoffs.nums, m, n)
    x, y = Vector(mixtures[:m], den), Vector(mixtures[m:], den)
    answer = Maximin(m, n, payoffs, Fraction(value, den * payoffs.den), x, y)
    check(answer)
    return MaximinResult(answer)


def _search(game: Bimatrix) -> tuple[Bargain, list[int], list[int]]:
    """The bargain, not checked yet; its point row; and the frontier."""
    m, n, A, B, _ = game
    first, second = value_row(A, m, n), value_row(B, m, n, transposed=True)
    hull, row = [0] * (m * n), [0] * (m * n + 8)
    h = frontier(A, B, sorted(range(m * n), key=A.__getitem__), hull)
    egalitarian(A, B, hull, h, first, second, row)
    return evidence.bargain(game, first, second, row), row, hull[:h]


def _bimatrix(game: Game) -> Bimatrix:
    if not isinstance(game, Game):
        raise ValueError(f"game: expected Game(A, B), found a {type(game).__name__}")
    return game.bimatrix


def bargain_bimatrix(game: Bimatrix) -> BargainResult:
    answer = _search(game)[0]
    check(answer)
    return BargainResult(answer)


def bargain(game: Game) -> BargainResult:
    """The egalitarian bargaining point: the largest smaller advantage, then the largest larger one."""
    return bargain_bimatrix(_bimatrix(game))


def nonnegative(value: Any, name: str) -> Fraction:
    if (x := rational(value, name)) < 0:
        raise ValueError(f"{name} must not be negative")
    return x


def relaxed_policy(game: Game, eta: Any, relaxation: Any = 4) -> RelaxedResult:
    """A policy of largest total payoff among those with both advantages at least z - relaxation * eta."""
    eta, relaxation = nonnegative(eta, "eta"), nonnegative(relaxation, "relaxation")
    _, _, A, B, unit = payoffs = _bimatrix(game)
    found, row, hull = _search(payoffs)
    out = [0] * len(row)
    utilitarian(A, B, hull, len(hull), *floors(row, *(relaxation * eta * unit).as_integer_ratio()), out)
    answer = Relaxed(found, eta, relaxation, evidence.point(out))
    check(answer)
    return RelaxedResult(answer)

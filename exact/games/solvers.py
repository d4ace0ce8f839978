"""Maximin values, bargaining points and relaxed policies, one game at a time."""

from collections.abc import Callable
from fractions import Fraction
from operator import call
from typing import Any, TypeVar

from certificates import Rejected, check, evidence
from certificates.games import Bimatrix, Maximin, Relaxed
from certificates.numbers import Vector
from certificates.stated import Pair
from exact.games.frontier import bargaining_point, floors, utilitarian
from exact.games.game import Game
from exact.games.results import BargainResult, MaximinResult, RelaxedResult
from exact.lp.matrix_games import value_row
from exact.numbers import rational, rationals, table

C = TypeVar("C")


def certified(find: Callable[..., C], *problem: Any) -> C:
    """A guide is nearly always right, so its answer goes to the checker before any other test."""
    try:
        check(answer := find(*problem, True))
    except Rejected:
        check(answer := find(*problem, False))
    return answer


def _maximin(m: int, n: int, A: Vector, hasty: bool) -> Maximin:
    den, value, *mixtures = value_row(A.nums, m, n, hasty)
    return Maximin(
        m, n, A, Fraction(value, den * A.den), Vector(mixtures[:m], den), Vector(mixtures[m:], den)
    )


def maximin(A: Any) -> MaximinResult:
    """The most that the player who picks the row of A can secure with a mixed strategy."""
    m, n, cells = table(A, "A")
    return MaximinResult(certified(_maximin, m, n, rationals(cells, lambda a: f"A[{a // n}][{a % n}]")))


def _relax(game: Bimatrix, hull: list[int], row: list[int], slack: Fraction) -> list[int]:
    out = [0] * len(row)
    utilitarian(game.A, game.B, hull, len(hull), *floors(row, *(slack * game.den).as_integer_ratio()), out)
    return out


def search(run: Callable[..., Any], game: Bimatrix, slack: Pair | None, hasty: bool) -> Any:
    """The bargain; or, given eta and the relaxation, the relaxed policy.

    Each linear program is solved through `run`, as by `operator.call`, so that it can be timed.
    """
    m, n, A, B, _ = game
    first, second = run(value_row, A, m, n, hasty), run(value_row, B, m, n, hasty, True)
    hull, row = run(bargaining_point, A, B, first, second)
    found = evidence.bargain(game, first, second, row)
    if slack is None:
        return found
    return Relaxed(found, *slack, evidence.point(run(_relax, game, hull, row, slack[0] * slack[1])))


def _bimatrix(game: Game) -> Bimatrix:
    if not isinstance(game, Game):
        raise ValueError(f"game: expected Game(A, B), found a {type(game).__name__}")
    return game.bimatrix


def bargain_bimatrix(game: Bimatrix) -> BargainResult:
    return BargainResult(certified(search, call, game, None))


def bargain(game: Game) -> BargainResult:
    """The egalitarian bargaining point: the largest smaller advantage, then the largest larger one."""
    return bargain_bimatrix(_bimatrix(game))


def nonnegative(value: Any, name: str) -> Fraction:
    if (x := rational(value, name)) < 0:
        raise ValueError(f"{name} must not be negative")
    return x


def relaxed_policy(game: Game, eta: Any, relaxation: Any = 4) -> RelaxedResult:
    """A policy of largest total payoff among those with both advantages at least z - relaxation * eta."""
    slack = nonnegative(eta, "eta"), nonnegative(relaxation, "relaxation")
    return RelaxedResult(certified(search, call, _bimatrix(game), slack))

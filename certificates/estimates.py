"""What the symbols of the stability lemma mean in one real game and one estimate of it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from . import games
from .games import Bargain, Bimatrix, dot
from .lengths import bits
from .numbers import Vector
from .stated import StatedBargain, StatedRelaxed, hold_bargain, hold_relaxed
from .verdict import require

Policy = Sequence[Fraction]


class Estimate(NamedTuple):
    """A game with its bargain, and an estimate of it with an optimal relaxed policy."""

    true: StatedBargain
    estimated: StatedRelaxed


def _beta(game: Bimatrix) -> int:
    return bits([*game.A, *game.B, game.den])


def _payoffs(answer: Bargain) -> list[Policy]:
    return [Vector(cells, answer.game.den).fractions() for cells in (answer.game.A, answer.game.B)]


def meanings(estimate: Estimate) -> dict[str, Callable[..., Any]]:
    """Check the estimate, and give the symbols that are numbers their values."""
    true, relaxed = hold_bargain(estimate.true), hold_relaxed(estimate.estimated)
    seen, eta = relaxed.bargain, relaxed.eta
    games.bargain(true, _beta(true.game))
    games.bargain(seen, _beta(seen.game))
    games.relaxed(relaxed, _beta(seen.game))
    require(true.game[:2] == seen.game[:2], "the estimate has another shape than the game")
    for actual, estimated in zip(_payoffs(true), _payoffs(seen)):
        require(all(0 <= r <= 1 for r in [*actual, *estimated]), "a payoff lies outside [0, 1]")
        require(all(abs(r - e) <= eta for r, e in zip(actual, estimated)), "an error is larger than eta")
    chosen = Vector(relaxed.point.policy, relaxed.point.den).fractions()
    deficit = max(v - dot(chosen, payoffs) for v, payoffs in zip(estimate.true.payoff, _payoffs(true)))
    return {"eta": lambda: eta, "kappa": lambda: relaxed.relaxation, "deficit": lambda: deficit}

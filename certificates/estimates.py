"""What the symbols of the stability lemma mean in one real game and one estimate of it."""

from fractions import Fraction
from typing import NamedTuple

from . import games
from .games import dot
from .lengths import bits
from .stated import StatedBargain, StatedRelaxed, cells, hold_bargain, hold_relaxed
from .verdict import require


class Estimate(NamedTuple):
    """A game with its bargain, and an estimate of it with an optimal relaxed policy."""

    true: StatedBargain
    estimated: StatedRelaxed


def meanings(estimate: Estimate) -> dict[str, Fraction]:
    """Check the estimate, and give the symbols that are numbers their values."""
    true, (seen, eta, kappa, _, policy, _) = estimate
    relaxed = hold_relaxed(estimate.estimated)
    for answer in hold_bargain(true), relaxed.bargain:
        games.bargain(answer, beta := bits([*answer.game.A, *answer.game.B, answer.game.den]))
    games.relaxed(relaxed, beta)
    A, B, seen_A, seen_B, chosen = (cells(rows, true.A) for rows in (true.A, true.B, seen.A, seen.B, policy))
    require(all(0 <= r <= 1 for r in A + B + seen_A + seen_B), "a payoff lies outside [0, 1]")
    require(all(abs(r - e) <= eta for r, e in zip(A + B, seen_A + seen_B)), "an error is larger than eta")
    deficit = max(v - dot(chosen, payoffs) for v, payoffs in zip(true.payoff, (A, B)))
    return {"eta": eta, "kappa": kappa, "deficit": deficit}

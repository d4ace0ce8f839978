"""Isolate a root or an exponential on one side of the goal, and apply its inverse to both sides."""

from certificates.terms import NONNEGATIVE, POSITIVE, Fact, Term, make
from exact.prover.forms import coefficients, normal, radical
from exact.prover.goals import Prover, through
from exact.prover.rewriting import reduced
from exact.prover.sampling import around, seen
from exact.prover.state import State


def by_powers(state: State, goal: Fact, prover: Prover, root: Term) -> bool:
    """For f = A + B * root with A and B of opposite signs, compare powers of the two sides."""
    line = reduced(state, goal.term, root)
    if not line or any(not state.algebra.form(c).num.is_zero() for c in line[2:]):
        return False
    if len(line) == 1 or state.algebra.form(line[1]).num.is_zero():
        return line[0].size < 4 * goal.term.size and through(state, goal, line[0], prover.prove)
    (A, B), (base, q) = (normal(state, c) for c in line[:2]), radical(root)
    points, linear = around(state, goal.term), Fact(A + B * root, goal.signs)
    for c in A, B:
        if len(seen(c, points)) == 2:
            return prover.by_cases(state, goal, Fact(c, NONNEGATIVE))
    if not (side := prover.orient(state, B, NONNEGATIVE)):
        return False
    if not prover.prove(state, Fact(A * (side if seen(A, points) == {side} else -side), NONNEGATIVE)):
        return False
    if not state.holds(linear):
        P, Q = (B * root, -A) if side > 0 else (A, -B * root)
        gap = ((B * side) ** q * base - (A * -side) ** q) * side
        if not prover.prove(state, Fact(gap, goal.signs)):
            return False

        def contradiction(denied: State) -> bool:
            order = denied.law("power-order" if goal.signs == POSITIVE else "power-strict", P, Q, q)
            denied.note(order + gap + denied.law("root", base, q) * (B * side) ** q * side)
            return denied.absurd

        state.have(linear, contradiction)
    state.note((goal.term - linear.term) + linear.term)
    return True


def by_logarithms(state: State, goal: Fact, prover: Prover, atom: Term) -> bool:
    """For f = B * (exp(u) - R) with R > 0, compare u with log(R)."""
    line = coefficients(state, goal.term, atom)
    if len(line) != 2 or not (side := prover.orient(state, line[1])):
        return False
    if not prover.prove(state, Fact(R := normal(state, -line[0] / line[1]), POSITIVE)):
        return False
    high, low = (atom.args[0], make("log", R))[::side]
    if not prover.prove(state, Fact(high - low, goal.signs)):
        return False
    tangent, inverse = state.law("exp-tangent", high, low), state.law("exp-log", R)
    state.note((tangent + make("exp", low) * (high - low) + inverse * side) * (line[1] * side))
    return True

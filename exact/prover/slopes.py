"""Where to apply the mean value theorem: a function, a variable, and an anchor from which the function rises."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from certificates.terms import NULL, ONE, ZERO, Term, derivative, make, number, parts, variable
from certificates.verdict import Rejected
from exact.prover.forms import atom_in, coefficients, factors, normal
from exact.prover.sampling import Points, evaluate, seen, signs_at, solved
from exact.prover.state import State


class Slope(NamedTuple):
    """The goal is f * scale, where `scale` is to be shown positive."""

    cost: tuple[int, int, int]
    f: Term
    scale: Term
    x: Term
    anchor: Term


def transcendental(term: Term, x: Term) -> list[Term]:
    return [part for part in parts(term) if part.op in ("exp", "log") and x.value in part.free]


def zero(state: State, term: Term, x: Term) -> Term | None:
    """Solve term = 0 for x, if x enters through one part that can be inverted."""
    for part in filter(None, (atom_in(p) for p in parts(term) if x.value in p.free)):
        if part.op not in ("var", "exp", "log", "^"):
            continue
        line = coefficients(state, term, part)
        if len(line) < 2 or any(x.value in c.free for c in line):
            continue
        if all(state.algebra.form(c).num.is_zero() for c in line[1:-1]):
            value = normal(state, -line[0] / line[-1]) ** (ONE / (len(line) - 1))
            if part is x:
                return value
            if part.op != "^":
                return zero(state, part.args[0] - make("exp" if part.op == "log" else "log", value), x)
            return zero(state, part.args[0] - value ** (ONE / part.args[1]), x)
    return None


def _scalings(state: State, goal: Term, x: Term, points: Points) -> Iterator[Term]:
    """Dividing by the coefficient of a logarithm makes the derivative lose it; likewise for exponentials."""
    yield ONE
    for atom in transcendental(goal, x):
        if len(line := coefficients(state, goal, atom)) == 2:
            for scale in [line[1]] if atom.op == "log" else [line[1] * atom, line[0], line[1]]:
                if x.value in scale.free and len(signs := seen(scale, points)) == 1:
                    yield scale * min(signs)


def _anchors(state: State, f: Term, slope: Term, x: Term, points: Points) -> Iterator[Term | None]:
    for fact in state.about(x):
        if x.value in fact.term.free and fact.signs != NULL:
            yield solved(fact, x) or zero(state, fact.term, x)
    for factor, k in factors(state, slope).powers:
        if k > 0 and x.value in factor.free:
            yield zero(state, factor, x)
    yield from [ZERO, ONE, *(variable(name) for name in sorted(f.free - {x.value}))]
    values = np.nan_to_num(evaluate(f, points)[0], nan=np.inf)
    if abs(lowest := float(points[x.value][values.argmin()])) < 1e6:
        yield number(Fraction(lowest).limit_denominator(12))


def _rises(f: Term, slope: Term, x: Term, anchor: Term, points: Points) -> bool:
    start = evaluate(anchor, points)[0]
    at_anchor = {**points, x.value: start}
    if np.isfinite(evaluate(f, at_anchor)[0]).mean() < 0.6 or (signs_at(f, at_anchor) < 0).any():
        return False
    with np.errstate(all="ignore"):
        offset = points[x.value] - start
        shares = np.random.default_rng(0).random(len(start))
        return not any(
            (signs_at(slope, {**points, x.value: start + offset * t}) * offset < 0).any() for t in (1, shares)
        )


def candidates(state: State, goal: Term, points: Points) -> list[Slope]:
    """Those that the points do not rule out, simplest derivative first."""
    found = []
    for x in map(variable, sorted(goal.free)):
        for scale in dict.fromkeys(_scalings(state, goal, x, points)):
            try:
                f = goal / scale
                slope = derivative(f, x)
                short = normal(state, slope)
                anchors = [normal(state, a) for a in _anchors(state, f, slope, x, points) if a]
            except (Rejected, ZeroDivisionError):
                continue
            for anchor in dict.fromkeys(anchors):
                state.tick()
                if x.value not in anchor.free and _rises(f, slope, x, anchor, points):
                    top = len(state.algebra.form(slope).num)
                    cost = len(transcendental(short, x)), len(seen(x - anchor, points)), top + anchor.size
                    found.append(Slope(cost, f, scale, x, anchor))
    return sorted(found, key=lambda slope: slope.cost)

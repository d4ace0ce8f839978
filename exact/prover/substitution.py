"""Changes of variable, and the ranges of the variables that are left."""

from certificates.boxes import outer_box
from certificates.intervals import LINE, enclose
from certificates.terms import (
    ANY,
    NONNEGATIVE,
    NULL,
    ONE,
    POSITIVE,
    Fact,
    Term,
    derivative,
    domain,
    number,
    parts,
    substitute,
    variable,
)
from exact.prover.combinations import Combination
from exact.prover.goals import Prover, through
from exact.prover.sampling import solved
from exact.prover.state import State


def linear(state: State) -> bool:
    """Refute the premises by a linear combination of them."""
    return Combination(state, state.premises).linear() is None


def _tighten(state: State, fact: Fact, x: Term) -> None:
    if not ((edge := solved(fact, x)) and (rate := state.algebra.form(derivative(fact.term, x)).constant())):
        return
    box = outer_box(state.premises)
    (far, end), (unbounded, known) = enclose(edge, box, {})[rate < 0], box.get(x, LINE)[rate < 0]
    if not far and end.height_bits() < 64 and (unbounded or (end - known) * rate > 0):
        for signs in POSITIVE, NONNEGATIVE:
            bound = Fact(x - end if rate > 0 else number(end) - x, signs)
            if state.holds(bound) or state.have(bound, linear):
                state.learn(bound, premise=True)
                return


def state_ranges(state: State) -> None:
    """Turn what the premises imply about each variable's range into premises that say it outright."""
    for fact in [fact for fact in state.premises if not fact.term.symbolic and fact.signs <= NONNEGATIVE] * 2:
        for x in map(variable, sorted(fact.term.free)):
            state.tick()
            _tighten(state, fact, x)


def determined(state: State, term: Term) -> tuple[Term, Term] | None:
    """A variable of the term that an equation fixes, and its value; that they are equal is recorded."""
    for fact in (fact for fact in state.premises if fact.signs == NULL):
        for x in map(variable, sorted(fact.term.free & term.free, reverse=True)):
            if (value := solved(fact, x)) and not value.symbolic and state.evident(value, ANY):
                state.note(fact.term / derivative(fact.term, x))
                return x, value
    return None


def by_substitution(state: State, goal: Fact, prover: Prover, x: Term, value: Term) -> bool:
    """Restate the premises and the goal without x, which is known to equal `value`."""

    def restated(term: Term) -> Term:
        needs = [need.term for need in map(domain, parts(term)) if need and x.value in need.term.free]
        for old in [*needs, term]:  # the domains carry over first
            state.equate(old, new := substitute(old, {x: value}))
            state.note(old - (old - new))
        return new

    moved = [fact for fact in state.premises if x.value in fact.term.free]
    state.premises = [fact for fact in state.premises if fact not in moved]
    for fact in moved:
        if not state.algebra.form(new := restated(fact.term)).num.is_zero():
            state.learn(Fact(new, fact.signs), premise=True)
    new = restated(goal.term)
    state_ranges(state)
    return through(state, goal, new, prover.prove)


def by_inversion(state: State, goal: Fact, prover: Prover, x: Term) -> bool:
    """With y = 1/x, a bound that is tight at infinity becomes tight at 0."""
    y = variable(f"{x.value}_inverse")
    with state.move("name", y.value, ONE / x):
        state.assume(Fact(y - ONE / x, NULL))
    state.note((y - ONE / x) + ONE / x)
    state.note((y - ONE / x) * x / y)
    state.notes["inverse", y] = True
    state.learn(Fact(y, POSITIVE), premise=True)
    low = outer_box(state.premises).get(x, LINE).low[1]
    if low > 0 and state.evident(x - low, NONNEGATIVE):
        state.note((x - low) * y / low + (x - ONE / y) * y / -low)
        state.learn(Fact(ONE / low - y, NONNEGATIVE), premise=True)
    return by_substitution(state, goal, prover, x, ONE / y)

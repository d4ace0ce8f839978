"""The mean value theorem: f >= 0 if that holds at an anchor, and f rises away from the anchor."""

from certificates.terms import ANY, NONNEGATIVE, NULL, POSITIVE, Fact, Term, derivative, substitute
from exact.prover.goals import Prover
from exact.prover.sampling import solved
from exact.prover.slopes import Slope
from exact.prover.state import State


def _kept(state: State, x: Term, side: int) -> list[Fact]:
    """The premises on x that still hold when it moves towards the anchor."""
    return [
        fact
        for fact in state.premises
        if fact.signs in (POSITIVE, NONNEGATIVE) and solved(fact, x)
        if state.evident(derivative(fact.term, x) * -side, NONNEGATIVE)
    ]


def _between(state: State, x: Term, anchor: Term, side: int, kept: list[Fact]) -> State:
    """A new search, in which x has moved strictly towards the anchor."""
    inner = state.segment(x, anchor, side, kept)
    state.reads |= inner.reads
    inner.moves, inner.facts, inner.premises, inner.clauses, inner.splits, inner.atoms = (
        [],
        [],
        [],
        [],
        [],
        {},
    )
    inner.notes = {key: value for key, value in inner.notes.items() if key in ("cuts", ("inverse", x))}
    stays = [fact for fact in state.premises if x.value not in fact.term.free]
    for term, signs in [*stays, Fact(x - anchor if side > 0 else anchor - x, POSITIVE), *kept]:
        if inner.evident(term, signs := POSITIVE if inner.evident(term, POSITIVE) else signs):
            inner.learn(Fact(term, signs), premise=True)
    return inner


def by_slope(state: State, goal: Fact, prover: Prover, slope: Slope) -> bool:
    _, f, scale, x, anchor = slope
    start, strict = substitute(f, {x: anchor}), goal.signs == POSITIVE
    if not (prover.prove(state, Fact(scale, POSITIVE)) and prover.define(state, x - anchor)):
        return False
    if not any(prover.prove(state, Fact(start, signs)) for signs in dict.fromkeys([goal.signs, NONNEGATIVE])):
        return False

    def rise(case: State) -> bool:
        side = 1 if case.holds(Fact(x - anchor, NONNEGATIVE)) else -1
        steep = strict and not case.holds(Fact(start, POSITIVE))  # strictness must come from the slope
        if steep and not prover.prove(case, Fact((x - anchor) * side, POSITIVE)):
            return False
        rate, kept = Fact(derivative(f, x) * side, POSITIVE if steep else NONNEGATIVE), _kept(case, x, side)
        case.reads = set()
        inner = _between(case, x, anchor, side, kept)
        if not (prover.define(inner, f) and prover.prove(inner, rate)):
            return False
        proof, keys = inner.support(Fact(f, ANY), rate)
        keys |= case.reads
        with case.move("slope", f, x, "<>"[side > 0], anchor, *kept, proof=proof):
            case.reads |= keys
            case.mean_value(f, x, anchor, inner, side)
        case.note(((f - start) + start) * scale)
        return True

    if state.evident(x - anchor, NULL) or prover.orient(state, x - anchor, NONNEGATIVE):
        return rise(state)
    return prover.by_cases(state, goal, Fact(x - anchor, NONNEGATIVE), rise)

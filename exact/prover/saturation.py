"""The laws that come with each root, ceiling, minimum, exponential and logarithm in the facts."""

from collections.abc import Iterator

from flint import fmpq

from certificates.intervals import enclose
from certificates.terms import NONNEGATIVE, ONE, POSITIVE, ZERO, Fact, Term, integral, parts
from exact.prover.forms import atom_in
from exact.prover.state import Clause, State, law

# Each pair of logarithms, or of exponentials, gets its tangents while there are at most this many.
PAIRED = 6


def _bracket(state: State, constant: Term) -> None:
    """Coarse bounds for the search in floats, which would take fine ones for an equation; and fine ones."""
    (below, low), (above, high) = enclose(constant, {}, {})
    for bits in (14, 60) if not below and not above else ():
        unit = fmpq(2) ** (high.p.bit_length() - high.q.bit_length() - bits)
        for gap in (
            constant - unit * ((low / unit).ceil() - 1),
            -constant + unit * ((high / unit).floor() + 1),
        ):
            state.learn(Fact(gap, POSITIVE))
            state.notes["fine", gap] = bits > 14


def _laws(state: State, atom: Term, derived: bool) -> Iterator[Clause]:
    a, b = atom.args[0], atom.args[-1]
    if atom.op == "^" and b.value.q > 1:
        yield law("root", a, b.value.q)
    elif atom.op == "ceil":
        yield law("ceil", a)
    elif atom.op in ("min", "max") and ("extreme", a, b) not in state.notes:
        state.notes["extreme", a, b] = True
        state.clauses += [law("left", a, b), law("right", a, b)]
        yield law("bounds", a, b)
    elif atom.op == "log":
        if a.op == "exp":
            yield law("log-exp", *a.args)
        elif a.op == "^" and state.evident(a.args[0], POSITIVE):
            yield law("log-power", *a.args)
        elif a.op in ("*", "/") and all(state.evident(part, POSITIVE) for part in a.args):
            yield law("log-product", a.args[0] if a.op == "*" else a, a.args[1])
        if not derived and any(other.op == "exp" and not other.closed for other in state.atoms):
            yield law("exp-log", a)
    elif atom.op == "exp" and not atom.closed:
        if a.op in ("+", "-") and not derived:
            yield law("exp-sum", a.args[0] if a.op == "+" else a, a.args[1])
        if not derived and any(other.op == "log" for other in state.atoms):
            yield law("log-exp", a)
    if atom.op in ("exp", "log") and not (atom.op == "log" and a.op == "exp"):
        others = [other.args[0] for other in state.atoms if other.op == atom.op and other is not atom]
        for c in [ZERO if atom.op == "exp" else ONE, *others[: PAIRED * (len(others) < PAIRED)]]:
            if not (a.closed and c.closed):
                yield law(f"{atom.op}-tangent", a, c)
                yield law(f"{atom.op}-tangent", c, a)


def saturate(state: State) -> None:
    """Add laws until no fact has a new part. Laws that could breed forever apply only in the first round."""
    derived = False
    while not state.absurd:
        start = state.notes.get("saturated", 0)
        fresh, state.notes["saturated"] = state.facts[start:], len(state.facts)
        if not fresh:
            return
        atoms = [part for part in parts(*(fact.term for fact in fresh)) if part not in state.atoms]
        state.atoms |= dict.fromkeys(atoms)
        for term, signs in fresh:
            if signs == POSITIVE and not term.closed and integral(term, state.integers):
                state.law("integer", term)
        for atom in atoms:
            if atom.op in ("var", "sym") or not (root := atom_in(atom)):
                continue
            if atom.closed:
                for i, degree in enumerate(state.algebra.form(atom).num.degrees()):
                    if degree > 0 and state.algebra.atoms[i].closed:
                        _bracket(state, state.algebra.atoms[i])
            if atom.op in ("^", "exp"):
                state.learn(Fact(root, POSITIVE if state.evident(root, POSITIVE) else NONNEGATIVE))
            for clause in _laws(state, atom, derived) if atom.args else ():
                state.use(clause)
        derived = True

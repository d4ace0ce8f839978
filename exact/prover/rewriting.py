"""Rewrite a term, with proof, so that equal atoms are spelt alike and factors show."""

from collections.abc import Callable, Iterator, Mapping

from flint import fmpq

from certificates.terms import ANY, ONE, Term, make, number, parts, rebuilt, substitute, variable
from exact.prover.expansion import total
from exact.prover.forms import coefficients, factors, normal
from exact.prover.state import State, law

# Proves that a term is positive or negative, and returns 1 or -1; or else 0.
Orient = Callable[[State, Term], int]
Rewrite = tuple[Term, Term]


def _split_log(state: State, atom: Term, orient: Orient) -> Term | None:
    """The logarithm of a product, as a sum."""
    constant, powers = factors(state, atom.args[0])
    single = len(powers) == 1 and powers[0][1] == 1
    if not powers or (single and abs(constant.value) == 1 and powers[0][0].op != "exp"):
        return None
    pieces = [(number(abs(constant.value)), 1)]
    for factor, k in powers:
        if not (side := orient(state, factor)):
            return None
        pieces.append((factor * side, k))
    whole, logs, errors = ONE, [], []
    for base, k in pieces:
        laws = [law("log-product", whole, base**k), law("log-power", base, k)]
        whole, inner = whole * base**k, make("log", base) * k
        if base.op == "exp":
            laws.append(law("log-exp", *base.args))
            inner = base.args[0] * k
        for clause, weight in zip(laws, (1, 1, k)):
            state.use(clause)
            errors.append(clause.lemma.show[0].term * weight)
        logs.append(inner)
    state.note(total(errors))
    return total(logs)


def _rewrites(state: State, term: Term, orient: Orient) -> Iterator[Rewrite]:
    """Atoms, and what they have just been shown to equal."""
    atoms = list(parts(term))
    for atom in atoms:
        if atom.op == "log" and (new := _split_log(state, atom, orient)) and new is not atom:
            yield atom, new
        elif atom.op == "exp" and atom.args[0].op == "log":
            state.use(law("exp-log", *atom.args[0].args))
            yield atom, atom.args[0].args[0]
    groups: dict[str, list[Term]] = {}
    for atom in (atom for atom in atoms if atom.op == "exp"):
        groups.setdefault(state.algebra.key(atom.args[0])[0], []).append(atom)
    for key, group in groups.items():
        if len(group) > 1 and not key.startswith("0 "):
            leads = [state.algebra.form(atom.args[0]).num.leading_coefficient() for atom in group]
            step = fmpq(0)
            for lead in leads:
                step = step.gcd(lead)
            unit = normal(state, group[0].args[0] * (step / leads[0]))
            for atom, lead in zip(group, leads):
                if (k := lead / step) != 1 and abs(k) <= 12 and state.evident(unit, ANY):
                    state.use(law("exp-power", unit, k))
                    yield atom, make("exp", unit) ** k


def _inside(state: State, term: Term) -> Term:
    """The term with each function's argument in normal form, where that is shorter."""
    new: dict[Term, Term] = {}
    for part in parts(term):
        args = [new[arg] for arg in part.args]
        if part.op in ("exp", "log", "^"):
            short = normal(state, args[0])
            args[0] = short if short.size < args[0].size and state.evident(short, ANY) else args[0]
        new[part] = rebuilt(part, args)
        if (constant := state.algebra.form(new[part]).constant()) is not None:
            new[part] = number(constant)
    return new[term] if state.evident(new[term], ANY) else term


def simplify(state: State, term: Term, orient: Orient) -> Term:
    """An equal term; that it is equal is recorded."""
    start, current = term, _inside(state, term)
    for _ in range(12):
        old, new = next(_rewrites(state, current, orient), (current, current))
        rewritten = substitute(current, {old: new})
        if rewritten is current or not state.evident(rewritten, ANY):
            break
        if not state.congruent(current, rewritten):
            break
        state.equate(current, rewritten)
        state.note((start - current) + (current - rewritten))
        current = _inside(state, rewritten)
    return current


def _outside(term: Term, values: Mapping[Term, Term]) -> Term:
    """Substitute, but not within atoms."""
    if (
        term in values
        or term.op not in ("+", "-", "*", "/", "^")
        or (term.op == "^" and term.args[1].value.q > 1)
    ):
        return values.get(term, term)
    return make(term.op, *(_outside(arg, values) for arg in term.args))


def roots(term: Term) -> list[Term]:
    powers = (part for part in parts(term) if part.op == "^" and part.args[1].value.q > 1)
    return list(dict.fromkeys(part.args[0] ** (ONE / int(part.args[1].value.q)) for part in powers))


def unrooted(state: State, term: Term) -> Term:
    """Where a root's radicand is linear in a variable, write that variable through the root instead."""
    current = term
    for root in roots(term):
        base, q = root.args[0], int(root.args[1].value.q)
        for x in map(variable, sorted(base.free)):
            line = coefficients(state, base, x)
            if len(line) == 2 and not any(x.value in c.free for c in line):
                value = (root**q - line[0]) / line[1]
                if state.evident(value, ANY) and (new := _outside(current, {x: value})) is not current:
                    state.use(clause := law("root", base, q))
                    state.note(clause.lemma.show[0].term / line[1])
                    if state.congruent(current, new):
                        state.equate(current, new)
                        state.note((term - current) + (current - new))
                        current = new
                        break
    return current


def reduced(state: State, term: Term, root: Term) -> list[Term]:
    """Coefficients c[k] with k below the root's index, such that the term is shown to equal sum c[k] root^k."""
    base, q = root.args[0], int(root.args[1].value.q)
    line = coefficients(state, term, root)
    if not all(state.evident(c, ANY) for c in line):
        return []
    if len(line) > q:
        state.use(law("root", base, q))
        long, short = (
            total([c * power ** (k // q) * root ** (k % q) for k, c in enumerate(line)])
            for power in (root**q, base)
        )
        state.equate(long, short)
    return [total([c * base**i for i, c in enumerate(line[k::q])]) for k in range(min(q, len(line)))]

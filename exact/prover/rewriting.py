"""Rewrite a term, with proof, so that equal atoms are spelt alike and factors show."""

from collections.abc import Iterator, Mapping

from flint import fmpq

from certificates.terms import ANY, ONE, Term, make, number, parts, rebuilt, substitute, variable
from exact.prover.expansion import total
from exact.prover.forms import atom_in, coefficients, factors, normal, radical, root_in
from exact.prover.goals import Prover
from exact.prover.state import State

Rewrite = tuple[Term, Term]


def _split_log(state: State, atom: Term, prover: Prover) -> Term | None:
    """The logarithm of a product, as a sum."""
    constant, powers = found = factors(state, atom.args[0])
    if not powers or (found.irreducible and abs(constant.value) == 1 and powers[0][0].op != "exp"):
        return None
    pieces = [(number(abs(constant.value)), 1)]
    for factor, k in powers:
        if not (side := prover.orient(state, factor)):
            return None
        pieces.append((factor * side, k))
    whole, logs, errors = ONE, [], []
    for base, k in pieces:
        errors += [state.law("log-product", whole, base**k), state.law("log-power", base, k)]
        whole, inner = whole * base**k, make("log", base) * k
        if base.op == "exp":
            errors.append(state.law("log-exp", *base.args) * k)
            inner = base.args[0] * k
        logs.append(inner)
    state.note(total(errors))
    return total(logs)


def _rewrites(state: State, term: Term, prover: Prover) -> Iterator[Rewrite]:
    """Atoms, and what they have just been shown to equal."""
    atoms = list(parts(term))
    for atom in atoms:
        if atom.op == "log" and (new := _split_log(state, atom, prover)) and new is not atom:
            yield atom, new
        elif atom.op == "exp" and atom.args[0].op == "log":
            state.law("exp-log", *atom.args[0].args)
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
                    state.law("exp-power", unit, k)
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


def _follow(state: State, start: Term, current: Term, new: Term) -> bool:
    """Record that start = new, if that differs from current = start only in parts that are equal."""
    if equal := state.congruent(current, new):
        state.equate(current, new)
        state.note((start - current) + (current - new))
    return equal


def simplify(state: State, term: Term, prover: Prover) -> Term:
    """An equal term; that it is equal is recorded."""
    current = _inside(state, term)
    for _ in range(12):
        old, new = next(_rewrites(state, current, prover), (current, current))
        rewritten = substitute(current, {old: new})
        if rewritten is current or not state.evident(rewritten, ANY):
            break
        if not _follow(state, term, current, rewritten):
            break
        current = _inside(state, rewritten)
    return current


def _outside(term: Term, values: Mapping[Term, Term]) -> Term:
    """Substitute, but not within atoms."""
    if term in values or not term.args or atom_in(term):
        return values.get(term, term)
    return make(term.op, *(_outside(arg, values) for arg in term.args))


def roots(term: Term) -> list[Term]:
    return list(dict.fromkeys(filter(None, map(root_in, parts(term)))))


def unrooted(state: State, term: Term) -> Term:
    """Where a root's radicand is linear in a variable, write that variable through the root instead."""
    current = term
    for root in roots(term):
        base, q = radical(root)
        for x in map(variable, sorted(base.free)):
            line = coefficients(state, base, x)
            if len(line) == 2 and not any(x.value in c.free for c in line):
                value = (root**q - line[0]) / line[1]
                if state.evident(value, ANY) and (new := _outside(current, {x: value})) is not current:
                    state.note(state.law("root", base, q) / line[1])
                    if _follow(state, term, current, new):
                        current = new
                        break
    return current


def reduced(state: State, term: Term, root: Term) -> list[Term]:
    """Coefficients c[k] with k below the root's index, such that the term is shown to equal sum c[k] root^k."""
    base, q = radical(root)
    line = coefficients(state, term, root)
    if not all(state.evident(c, ANY) for c in line):
        return []
    if len(line) > q:
        state.law("root", base, q)
        long, short = (
            total([c * power ** (k // q) * root ** (k % q) for k, c in enumerate(line)])
            for power in (root**q, base)
        )
        state.equate(long, short)
    return [total([c * base**i for i, c in enumerate(line[k::q])]) for k in range(min(q, len(line)))]

"""Normal forms turned back into terms, whole or in factors."""

from collections.abc import Mapping
from typing import NamedTuple

from certificates.algebra import Polynomial
from certificates.terms import ONE, Term, number, parts
from exact.prover.expansion import product, total
from exact.prover.state import State

MAX_FACTORED = 1000  # terms. A factorization cannot be interrupted, and a longer one outlasts the time limit


class Factors(NamedTuple):
    """A constant, and irreducible factors with exponents; those of the denominator are negative."""

    constant: Term
    powers: list[tuple[Term, int]]

    @property
    def irreducible(self) -> bool:
        return [k for _, k in self.powers] == [1]


def root_in(term: Term) -> Term | None:
    """For a^(p/q) with q > 1, the atom a^(1/q)."""
    return term.args[0] ** (ONE / int(q)) if term.op == "^" and (q := term.args[1].value.q) > 1 else None


def radical(root: Term) -> tuple[Term, int]:
    """The radicand and the index."""
    return root.args[0], int(root.args[1].value.q)


def atom_in(term: Term) -> Term | None:
    """The atom that a part stands for, unless it is arithmetic on other parts."""
    return root_in(term) if term.op in ("num", "+", "-", "*", "/", "^") else term


def atoms(state: State, term: Term) -> dict[int, Term]:
    """The atoms of a term by their numbers, each spelt as in the term, so that it is defined when that is."""
    found = {i: atom for i, atom in enumerate(state.algebra.atoms) if atom.closed}
    for part in filter(None, map(atom_in, parts(term))):
        degrees = state.algebra.form(part).num.degrees()
        if 1 in degrees:
            found.setdefault(degrees.index(1), part)
    return found


def polynomial(p: Polynomial, spelling: Mapping[int, Term]) -> Term:
    used = [i for i, degree in enumerate(p.degrees()) if degree > 0]
    return total(
        [product([number(c), *(spelling[i] ** int(k[i]) for i in used if k[i])]) for k, c in p.terms()]
    )


def normal(state: State, term: Term) -> Term:
    num, den = state.algebra.form(term)
    spelling = atoms(state, term)
    return polynomial(num, spelling) / polynomial(den, spelling)


def factors(state: State, term: Term) -> Factors:
    num, den = state.algebra.form(term)
    if len(num) + len(den) > MAX_FACTORED:
        return Factors(ONE, [(term, 1)])
    (top, above), (bottom, below), spelling = num.factor(), den.factor(), atoms(state, term)
    powers = [*((p, int(k)) for p, k in above), *((p, -int(k)) for p, k in below)]
    return Factors(number(top / bottom), [(polynomial(p, spelling), k) for p, k in powers])


def coefficients(state: State, term: Term, atom: Term) -> list[Term]:
    """The term as a polynomial in one atom, lowest power first; empty if the atom is in a denominator."""
    (num, den), degrees = state.algebra.form(term), state.algebra.form(atom).num.degrees()
    if 1 not in degrees or den.degrees()[i := degrees.index(1)] > 0:
        return []
    spelling, found = atoms(state, term), []
    for k in range(num.degrees()[i] + 1):
        found.append(polynomial(num.subs({i: 0}), spelling) / polynomial(den, spelling))
        num = num.derivative(i) / (k + 1)
    return found

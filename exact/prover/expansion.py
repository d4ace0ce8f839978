"""Terms multiplied out, as sums of monomials whose exponents may be negative."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import mul

from flint import fmpq

from certificates.terms import ONE, ZERO, Term
from certificates.verdict import Malformed
from exact.prover.state import State

# A monomial is one integer with a signed digit for each unknown, so that multiplying is adding.
DIGIT = 16
Sum = dict[int, fmpq]
MAX_PRODUCTS = 50_000


def plus(p: Sum, q: Sum, factor: int = 1) -> Sum:
    total = dict(p)
    for m, c in q.items():
        total[m] = total.get(m, 0) + c * factor
    return {m: c for m, c in total.items() if c}


def times(p: Sum, q: Sum) -> Sum:
    if len(p) * len(q) > MAX_PRODUCTS:
        raise Malformed("an expression has too many terms when multiplied out")
    total: Sum = {}
    for m, c in p.items():
        for n, d in q.items():
            total[m + n] = total[m + n] + c * d if m + n in total else c * d
    return {m: c for m, c in total.items() if c}


def powers(monomial: int) -> Iterator[tuple[int, int]]:
    """Each unknown in a monomial, and its exponent."""
    half = 1 << DIGIT - 1
    while monomial:
        i = ((monomial & -monomial).bit_length() - 1) // DIGIT
        exponent = ((monomial >> i * DIGIT) + half) % (2 * half) - half
        monomial -= exponent << i * DIGIT
        yield i, exponent


def total(terms: Sequence[Term]) -> Term:
    """A sum that is balanced, to stay shallow."""
    if len(terms) <= 8:
        return sum(terms, ZERO)
    return total(terms[: len(terms) // 2]) + total(terms[len(terms) // 2 :])


def product(terms: Sequence[Term]) -> Term:
    return reduce(mul, terms, ONE)


class Expansion:
    """The unknowns are the atoms, and the reciprocals of sums. Each has a term that is defined in the state."""

    def __init__(self, state: State) -> None:
        self.algebra = state.algebra
        self.unknowns: list[Term] = []
        self._numbers: dict[object, int] = {}
        self._sums: dict[Term, Sum] = {}

    def _unknown(self, term: Term, key: object) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.unknowns)
            self.unknowns.append(term)
        return 1 << self._numbers[key] * DIGIT

    def _reciprocal(self, term: Term) -> Sum:
        if term.op == "*":
            return times(*map(self._reciprocal, term.args))
        if term.op == "/":
            return times(self._reciprocal(term.args[0]), self(term.args[1]))
        if term.op == "^" and (k := term.args[1].value).q == 1 and k > 0:
            return reduce(times, [self._reciprocal(term.args[0])] * int(k.p))
        if len(expanded := self(term)) == 1:
            return {-m: 1 / c for m, c in expanded.items()}
        lead = self.algebra.form(term).num.leading_coefficient()
        return {self._unknown(ONE / (term / lead), ("reciprocal", self.algebra.key(term)[0])): 1 / lead}

    def __call__(self, term: Term) -> Sum:
        if term not in self._sums:
            self._sums[term] = self._expand(term)
        return self._sums[term]

    def _expand(self, term: Term) -> Sum:
        op, args = term.op, term.args
        if op in ("+", "-"):
            return plus(self(args[0]), self(args[1]), 1 if op == "+" else -1)
        if op in ("*", "/"):
            return times(self(args[0]), self(args[1]) if op == "*" else self._reciprocal(args[1]))
        if op == "^" and not ((k := args[1].value).p == 1 and k.q > 1):
            base = args[0] ** (ONE / int(k.q))
            return (
                reduce(times, [self(base) if k > 0 else self._reciprocal(base)] * abs(int(k.p)), {0: fmpq(1)})
                if k
                else {0: fmpq(1)}
            )
        expanded: Sum = {}
        for exponents, c in self.algebra.form(term).num.terms():  # a number, an atom, or logarithms of primes
            if 1 in exponents:
                atom = self.algebra.atoms[i := exponents.index(1)]
                expanded[self._unknown(atom if atom.closed else term, i)] = c
            else:
                expanded[0] = c
        return expanded

    def monomial(self, monomial: int) -> Term:
        return product([self.unknowns[i] ** exponent for i, exponent in powers(monomial)])

    def term(self, expanded: Sum) -> Term:
        return total([ONE * c * self.monomial(m) for m, c in expanded.items()])

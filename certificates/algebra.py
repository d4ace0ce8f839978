"""Normal forms. A term is a quotient of polynomials in its atoms: the parts that are not + - * / or powers.

Terms with one normal form have one value wherever both are defined.
"""

from math import comb, prod
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from .intervals import enclose
from .terms import ONE, Term, make, number, rebuilt
from .verdict import expect, require

MAX_ATOMS, MAX_PRODUCTS, MAX_DEGREE, MAX_COEFFICIENT_BITS = 120, 10**5, 2000, 2**26
MAX_SPREAD = 10**6
RING = fmpq_mpoly_ctx.get(("a", MAX_ATOMS), "degrevlex")
UNITY = RING.constant(1)

Polynomial = Any


class Quotient(NamedTuple):
    """The denominator is monic. Common factors are cancelled, unless that might fill the memory."""

    num: Polynomial
    den: Polynomial = UNITY

    def constant(self) -> fmpq | None:
        return fmpq(sum(self.num.coeffs())) if self.num.is_constant() and self.den.is_one() else None


def _times(p: Polynomial, q: Polynomial) -> Polynomial:
    if q.is_one():
        return p
    small = len(p) * len(q) <= MAX_PRODUCTS and p.total_degree() + q.total_degree() <= MAX_DEGREE
    expect(small, "a polynomial is past the limit of degree {:,}, or has too many terms", MAX_DEGREE)
    bits = sum(len(g) * sum(map(fmpq.height_bits, f.coeffs())) for f, g in ((p, q), (q, p)))
    expect(bits <= MAX_COEFFICIENT_BITS, "a polynomial's coefficients are past the limit of 8 MiB")
    return p * q


def _spread(p: Polynomial, q: Polynomial) -> int:
    """How many terms each may become when a common factor is cancelled, as in (x^400 - 1) / (x - 1)."""
    if min(len(p), len(q)) < 2:
        return 1
    shared = [int(max(pair)) for pair in zip(p.degrees(), q.degrees()) if all(pair)]
    degree = int(max(p.total_degree(), q.total_degree()))
    return min(prod(d + 1 for d in shared), comb(degree + len(shared), degree))


def _reduced(num: Polynomial, den: Polynomial) -> Quotient:
    if den.is_one():
        return Quotient(num)
    require(not den.is_zero(), "a division by zero")
    common = (num.gcd(den) if _spread(num, den) <= MAX_SPREAD else UNITY) * den.leading_coefficient()
    return Quotient(num / common, den / common)


def _combine(op: str, a: Quotient, b: Quotient) -> Quotient:
    if op == "*":
        return _reduced(_times(a.num, b.num), _times(a.den, b.den))
    left, right = _times(a.num, b.den), _times(b.num, a.den)
    if op == "/":
        return _reduced(left, right)
    return _reduced(left + right if op == "+" else left - right, _times(a.den, b.den))


class Algebra:
    """Numbers the atoms of one proof, and remembers its normal forms."""

    def __init__(self) -> None:
        self.atoms: list[Term] = []
        self._numbers: dict[tuple[object, ...], int] = {}
        self._forms: dict[Term, Quotient] = {}
        self._keys: dict[Term, tuple[str, int]] = {}

    def form(self, term: Term) -> Quotient:
        if term not in self._forms:
            self._forms[term] = self._form(term)
        return self._forms[term]

    def key(self, term: Term) -> tuple[str, int]:
        """A name shared by the term's constant multiples, and the sign of this multiple."""
        if term not in self._keys:
            num, den = self.form(term)
            lead = fmpq(1) if num.is_zero() else num.leading_coefficient()
            self._keys[term] = f"{num / lead} / {den}", 1 if lead > 0 else -1
        return self._keys[term]

    def _form(self, term: Term) -> Quotient:
        if term.op == "num":
            return Quotient(UNITY * term.value)
        if term.op in ("+", "-", "*", "/"):
            return _combine(term.op, *map(self.form, term.args))
        if term.op != "^" or term.args[1].value.p == 1:
            return self._atom(term)
        base, k = term.args[0], term.args[1].value
        (num, den), top, bottom = self.form(base ** (ONE / int(k.q))), UNITY, UNITY
        for _ in range(abs(int(k.p))):
            top, bottom = _times(top, num), _times(bottom, den)
        return Quotient(top, bottom) if k >= 0 else _reduced(bottom, top)

    def _atom(self, term: Term) -> Quotient:
        args = list(map(self.form, term.args))
        constants = [c for arg in args if (c := arg.constant()) is not None]
        if len(constants) == len(args):
            term = rebuilt(term, list(map(number, constants)))
            low, high = enclose(term, {}, {})
            if low == high:
                return Quotient(UNITY * low[1])
            if term.op == "log" and (x := constants[0]) > 0 and x.height_bits() <= 64:
                # Logarithms of primes are the atoms, so that log(64) / log(2) is 6.
                primes = [*x.p.factor(), *((p, -e) for p, e in x.q.factor())]
                if [e for _, e in primes] != [1]:
                    return Quotient(sum(self.form(make("log", int(p))).num * e for p, e in primes))
        key = term.op, term.value, *map(str, args)
        if key not in self._numbers:
            room = len(self.atoms) < MAX_ATOMS
            expect(room, "a proof is past the limit of {} variables and function values", MAX_ATOMS)
            self._numbers[key] = len(self.atoms)
            self.atoms.append(term)
        return Quotient(RING.gen(self._numbers[key]))

"""Contradictions that are products of ratios: from L >= R > 0 for each fact, the product of (L/R)^k is >= 1.

In logarithms the exponents k solve a linear program. This settles what cube roots and their kin imply.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, log

from certificates.terms import NONZERO, NULL, POSITIVE, Fact, Term
from exact.lp.linprog import linprog
from exact.prover.expansion import Expansion
from exact.prover.state import State

MAX_EXPONENT = 200


def _sides(state: State, expand: Expansion, fact: Fact) -> Iterator[tuple[Term, Term]]:
    """Ways to read a fact as `difference` = L - R >= 0 with R > 0: pairs (difference, R)."""
    expanded = expand(fact.term)
    if len(expanded) > 12 or fact.signs == NONZERO:
        return
    for side in (1, -1)[: 1 + (fact.signs == NULL)]:
        smaller = [expand.term({m: -side * c for m, c in expanded.items() if side * c < 0})]
        if fact.term.op == "-":
            smaller.append(fact.term.args[side > 0])
        for R in dict.fromkeys(smaller):
            if state.evident(R, POSITIVE):
                yield fact.term * side, R


def _multiply(state: State, a: Term, b: Term) -> Term:
    state.note((a - 1) + (b - 1) + (a - 1) * (b - 1))
    return a * b


def refute(state: State) -> bool:
    """The contradiction must involve the newest premise."""
    expand, ratios, costs, columns, newest = Expansion(state), [], [], [], []
    for fact in state.facts:
        for difference, R in _sides(state, expand, fact):
            num, den = state.algebra.form(difference / R + 1)
            if not num.is_zero():
                (top, above), (bottom, below) = num.factor(), den.factor()
                size = abs(top / bottom)
                ratios.append((difference, R))
                # Among products of equal size, prefer a strict one, and then a short one.
                costs.append(
                    Fraction(log(int(size.p)) - log(int(size.q)) + 1e-12 - 1e-10 * (fact.signs == POSITIVE))
                )
                columns.append({str(p): int(k) for p, k in above} | {str(p): -int(k) for p, k in below})
                newest.append(int(fact == state.premises[-1]))
    if not any(newest):
        return False
    rows = [[column.get(p, 0) for column in columns] for p in dict.fromkeys(p for c in columns for p in c)]
    found = linprog(
        costs, A_ub=[[1] * len(costs)], b_ub=[MAX_EXPONENT], A_eq=[*rows, newest], b_eq=[0] * len(rows) + [1]
    )
    if found.certificate.x is None or found.fun is None or found.fun > 1e-8:
        return False
    weights = found.certificate.x.nums
    exponents = [weight // gcd(*weights) for weight in weights]
    if sum(exponents) > MAX_EXPONENT:
        return False
    whole = None
    for (difference, R), k in zip(ratios, exponents):
        if k:
            state.note(difference / R)
            ratio = power = (difference + R) / R
            reached = 1
            for bit in bin(k)[3:]:
                _multiply(state, power, power)
                power = ratio ** (reached := 2 * reached)
                if bit == "1":
                    _multiply(state, power, ratio)
                    power = ratio ** (reached := reached + 1)
            whole = power if whole is None else _multiply(state, whole, power)
    return state.absurd

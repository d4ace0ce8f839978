"""Contradictions that are nonnegative combinations of facts, their products and squares.

Each monomial counts as an unknown of its own, so finding the combination is a linear program.
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, compress, islice
from math import inf
from typing import NamedTuple

from flint import fmpq

from certificates.lp import Linprog, Program
from certificates.numbers import Vector, share
from certificates.terms import ANY, NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, Signs, Term, number, parts
from exact.lp.linprog import solve
from exact.prover.expansion import Expansion, Sum, powers, product, times, total
from exact.prover.forms import normal
from exact.prover.state import State

MAX_COLUMNS = 12_000
Model = dict[int, fmpq]


class Column(NamedTuple):
    """The product of `factors` and a monomial, multiplied out, and the signs that it can have."""

    expanded: Sum
    signs: Signs
    factors: tuple[Term, ...]
    monomial: int = 0


def _times(a: Column, b: Column) -> Column:
    signs = NULL if NULL in (a.signs, b.signs) else a.signs | b.signs
    return Column(times(a.expanded, b.expanded), signs, a.factors + b.factors, a.monomial + b.monomial)


def _distinct(columns: Iterable[Column]) -> list[Column]:
    seen: dict[object, Column] = {}
    for column in columns:
        if column.expanded:
            lead = abs(column.expanded[max(column.expanded)])
            key = frozenset((m, str(c / lead)) for m, c in column.expanded.items())
            if key not in seen or (column.signs < seen[key].signs):
                seen[key] = column
            elif not column.signs >= seen[key].signs:
                seen[key, column.signs] = column
    return list(seen.values())


def _useful(columns: list[Column]) -> list[Column]:
    """Drop each column with a monomial that no other can cancel."""
    sides = [
        [
            (m, s)
            for m, c in column.expanded.items()
            for s in ((0, 1) if column.signs == NULL else (int(c > 0),))
        ]
        for column in columns
    ]
    while True:
        count = Counter(chain.from_iterable(sides))
        keep = [
            all(count[m, 1 - s] > 0 for m, s in own) if column.signs != NULL
            else all(count[m, 0] + count[m, 1] > 2 for m in column.expanded)
            for column, own in zip(columns, sides)
        ]  # fmt: skip
        if all(keep):
            return columns
        columns, sides = list(compress(columns, keep)), list(compress(sides, keep))


def _monomials(columns: Iterable[Column]) -> list[int]:
    return list(dict.fromkeys(m for column in columns for m in column.expanded))


def _exactly(columns: Sequence[Column]) -> Linprog:
    """Weights that cancel every monomial, with a total of 1 on the strict columns."""
    rows = []
    for m in _monomials(columns):
        entries = [column.expanded.get(m) for column in columns]
        rows.append(share([int(c.p) if c else 0 for c in entries], [int(c.q) if c else 1 for c in entries]))
    rows.append(Vector([int(column.signs == POSITIVE) for column in columns], 1))
    bounds = [(None if column.signs == NULL else Fraction(0), None) for column in columns]
    sides = [Fraction(0)] * (len(rows) - 1) + [Fraction(1)]
    return solve(Program(Vector([0] * len(columns), 1), [], [], rows, sides, list(bounds)))


def _suggested(columns: Sequence[Column], seconds: float) -> list[Column]:
    """The columns that a floating-point solution of the same program uses."""
    from exact.lp import highs  # NumPy loads only for a large search

    rows: dict[int, dict[int, float]] = {m: {} for m in _monomials(columns)}
    for j, column in enumerate(columns):
        scale = max(map(abs, column.expanded.values()))
        for m, c in column.expanded.items():
            rows[m][j] = float(c / scale)
    strict = {j: 1.0 for j, column in enumerate(columns) if column.signs == POSITIVE}
    sides = [0] * len(rows) + [1]
    model = highs.model(
        [column.signs != NULL for column in columns],
        ([-inf if column.signs == NULL else 0 for column in columns], [inf] * len(columns)),
        [*rows.values(), strict],
        (sides, sides),
        presolve="choose",
        time_limit=seconds,
        primal_feasibility_tolerance=1e-9,
    )
    if highs.run(model) != highs.Status.kOptimal:
        return []
    return list(compress(columns, model.getSolution().col_value))


class Combination:
    def __init__(self, state: State, facts: Sequence[Fact] | None = None) -> None:
        self.state, self.expand = state, Expansion(state)
        usable = [fact for fact in (state.facts if facts is None else facts) if fact.signs != NONZERO]
        self.base = _distinct(Column(self.expand(term), signs, (term,)) for term, signs in usable)
        self.one = Column({0: fmpq(1)}, POSITIVE, ())

    def _conclude(self, columns: Sequence[Column], answer: Linprog) -> bool:
        if answer.x is None:
            return False
        self.state.note(
            total([
                product([number(weight), *column.factors, self.expand.monomial(column.monomial)])
                for column, weight in zip(columns, answer.x.nums)
                if weight
            ])
        )  # fmt: skip
        return self.state.absurd

    def linear(self) -> Model | None:
        """Reach a contradiction from the facts themselves, or return values of monomials that satisfy them."""
        self.state.tick()
        columns = [*self.base, self.one]
        if self._conclude(columns, answer := _exactly(columns)):
            return None
        return dict(zip(_monomials(columns), map(fmpq, answer.dual.nums if answer.dual else ())))

    def _in_time(self, columns: Iterable[Column]) -> Iterator[Column]:
        for column in columns:
            self.state.tick()
            yield column

    def _search(self, columns: list[Column]) -> bool:
        columns = _useful(_distinct(self._in_time([self.one, *columns])))
        self.state.tick()
        if len(columns) > 60:
            columns = _suggested(columns, min(2.0, max(0.0, self.state.deadline - time.monotonic())))
            # Margins too fine for floats show in the facts themselves, as in the brackets of constants.
            columns = columns and _useful(_distinct([*columns, *self.base, self.one]))
        return bool(columns) and self._conclude(columns, _exactly(columns))

    def _unknowns(self) -> Iterator[Column]:
        """The signs of the unknowns and their reciprocals, what reciprocals mean, and the squares in sight."""
        state, expand = self.state, self.expand
        inverted = {i for m in _monomials(self.base) for i, exponent in powers(m) if exponent < 0}
        for i, unknown in enumerate(list(expand.unknowns)):
            sign = state.sign(unknown)
            for factor in (1, -1):
                if (signs := Signs(s * factor for s in sign)) <= NONNEGATIVE:
                    yield Column(expand(unknown * factor), signs, (unknown * factor,))
                    if i in inverted and signs == POSITIVE:
                        yield Column(expand(number(factor) / unknown), signs, (number(factor) / unknown,))
            if unknown.op == "/":
                meaning = unknown * unknown.args[1] - 1
                yield Column(expand(meaning), NULL, (meaning,))
        for part in parts(*(fact.term for fact in state.premises)):
            if part.op == "^" and part.args[1].value == 2 and part.args[0].args:
                yield Column(expand(part), NONNEGATIVE, (part,))

    def _cleared(self) -> Iterator[Column]:
        """Facts times their positive denominators."""
        for column in self.base:
            inverses = {
                i: e for m in column.expanded for i, e in powers(m) if self.expand.unknowns[i].op == "/"
            }
            factors = [self.expand.unknowns[i].args[1] ** e for i, e in inverses.items()]
            if factors and (sign := self.state.sign(den := product(factors))) in (
                POSITIVE,
                ANY - NONNEGATIVE,
            ):
                cleared = column.factors[0] * den * min(sign)
                if self.state.evident(term := normal(self.state, cleared), ANY):
                    yield Column(self.expand(term), column.signs, (cleared,))

    def _matched(self, columns: Sequence[Column], targets: Sequence[int]) -> Iterator[Column]:
        """Columns times the monomials that make one of their own monomials a target."""
        signs_of = cache(lambda i: self.state.sign(self.expand.unknowns[i]))

        @cache
        def signs(monomial: int) -> Signs | None:
            possible = POSITIVE
            for i, exponent in powers(monomial):
                if exponent < 0 and 0 in signs_of(i):
                    return None
                possible = Signs(s * t ** abs(exponent) for s in possible for t in signs_of(i))
            return possible

        for m in targets:
            if (own := signs(m)) is not None and own <= NONNEGATIVE:
                yield Column({m: fmpq(1)}, own, (), m)
        for column in self._in_time(columns):
            leading = sorted(column.expanded, key=lambda m: -sum(abs(e) for _, e in powers(m)))[:4]
            for m in dict.fromkeys(t - n for n in leading for t in targets if len(column.expanded) > 1):
                if m and (own := signs(m)) is not None and (column.signs == NULL or own <= NONNEGATIVE):
                    yield _times(column, Column({m: fmpq(1)}, own, (), m))

    def _squares(self, columns: Sequence[Column]) -> Iterator[Column]:
        """Squares of binomials whose three monomials occur, fitted to the coefficients that they have."""
        for column in columns:
            terms = column.expanded
            roots = [m // 2 for m in terms if all(e % 2 == 0 for _, e in powers(m))]
            for a, b in combinations(roots[:12], 2):
                if a + b in terms:
                    for ratio in {terms[a + b] / (2 * terms[2 * a]), 2 * terms[2 * b] / terms[a + b]}:
                        square = (self.expand.monomial(a) + self.expand.monomial(b) * ratio) ** 2
                        if self.state.evident(square, NONNEGATIVE):
                            yield Column(self.expand(square), NONNEGATIVE, (square,))

    def nonlinear(self, deep: bool) -> bool:
        """Try products of two facts; if `deep`, then also of three."""
        coarse = [column for column in self.base if not self.state.notes.get(("fine", *column.factors))]
        base = _distinct([*coarse, *self._cleared(), *self._unknowns()])
        base = _distinct([*base, *self._squares(base)])
        small = sorted(
            (column for column in base if len(column.expanded) <= 30), key=lambda c: len(c.expanded)
        )
        pairs = [_times(a, b) for a, b in islice(combinations_with_replacement(small, 2), MAX_COLUMNS // 2)]
        columns = [*base, *pairs, *islice(self._matched(base, _monomials(base)), MAX_COLUMNS // 2)]
        if not deep:
            return self._search(columns)
        premises = {fact.term for fact in self.state.premises}
        chosen = [c for c in small if c.factors[0] in premises or c.signs == NULL or len(c.expanded) == 1][
            :22
        ]
        columns += [_times(_times(a, b), c) for a, b, c in combinations_with_replacement(chosen, 3)]
        chosen_pairs = [_times(a, b) for a, b in combinations_with_replacement(chosen, 2)]
        columns += islice(self._matched(chosen_pairs, _monomials(base)), MAX_COLUMNS // 2)
        equations = [column for column in base if column.signs == NULL]
        columns += islice(self._matched(equations, _monomials(chosen_pairs)), MAX_COLUMNS // 2)
        return self._search(columns)

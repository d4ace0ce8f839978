"""Points that satisfy implications: unknowns get values one by one, each from the bounds that it then has."""

import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random

from flint import fmpq

from certificates.algebra import Algebra
from certificates.intervals import enclose
from certificates.points import Evaluation
from certificates.terms import NULL, ONE, ZERO, Fact, Term, number
from certificates.verdict import Rejected

Implication = tuple[list[Fact], list[Fact]]
PLAIN = [
    number(fmpq(p, q))
    for p, q in [(1, 1), (0, 1), (1, 2), (2, 1), (4, 1), (1, 16), (10, 1), (-1, 1), (1000, 1)]
]


def unknowns(term: Term) -> Iterator[Term]:
    """Variables and applied symbols, but not those in a symbol's arguments."""
    if term.op in ("var", "sym"):
        yield term
    elif not term.closed:
        for arg in term.args:
            yield from unknowns(arg)


class Finder:
    def __init__(
        self, implications: Sequence[Implication], first: Sequence[Term], integers: Sequence[Term]
    ) -> None:
        self.algebra, self.integers = Algebra(), integers
        self.spelling: dict[object, Term] = {}
        self.order = list(dict.fromkeys(map(self.name, first)))
        self.needs = []
        for given, show in implications:
            for fact in show:
                needs = [self.name(u) for f in [*given, fact] for u in unknowns(f.term)]
                self.order += [u for u in dict.fromkeys(needs) if u not in self.order]
                self.needs.append((set(needs), given, fact))

    def name(self, unknown: Term) -> Term:
        """One spelling for an unknown that is written in several ways."""
        return self.spelling.setdefault(self.algebra.key(unknown), unknown)

    def at(self, values: Mapping[Term, Term]) -> Evaluation:
        return Evaluation(lambda unknown: values[self.name(unknown)])

    def _roots(self, values: dict[Term, Term], x: Term, fact: Fact) -> Iterator[Term]:
        """Where the fact changes, if it is linear in x; and short numbers on both sides."""
        try:
            a, b = (self.at(values | {x: t}).value(fact.term) for t in (ZERO, ONE))
            root = self.at({}).value(a / (a - b))
        except Rejected:
            return
        if root.op == "num" or fact.signs == NULL:
            yield root
        infinite, near = enclose(root, {}, {}).low
        if fact.signs != NULL and not infinite:
            for unit in fmpq(1), fmpq(2) ** (near.p.bit_length() - near.q.bit_length() - 8), fmpq(1, 2**40):
                yield from (number(unit * ((near / unit).floor() + k)) for k in (1, 0, -1))

    def _choices(self, values: dict[Term, Term], x: Term, rng: Random | None) -> Iterator[Term]:
        known = values.keys() | {x}
        ready = [(given, fact) for needs, given, fact in self.needs if x in needs and needs <= known]
        own = [fact for needs, given, fact in self.needs if not given and x in needs and needs <= known]
        roots = [
            r
            for fact in [*own, *(f for g, fact in ready if g for f in [fact, *g])]
            for r in self._roots(values, x, fact)
        ]
        plain = [r.value for r in roots if r.op == "num"]
        choices = [*PLAIN[:3], *roots, *PLAIN[3:], *(number((a + b) / 2) for a, b in pairwise(plain))]
        if rng:
            choices += [number(fmpq(rng.randint(1, 9)) * fmpq(10) ** rng.randint(-6, 12)) for _ in range(4)]
            rng.shuffle(choices)
        for choice in dict.fromkeys(choices):
            if x not in self.integers or (choice.op == "num" and choice.value.q == 1):
                try:
                    evaluation = self.at(values | {x: choice})
                    if all(evaluation.satisfies(given, [fact]) for given, fact in ready):
                        yield choice
                except Rejected:
                    continue

    def valid(self, values: dict[Term, Term]) -> bool:
        try:
            evaluation = self.at(values)
            return all(evaluation.satisfies(g, [f]) for needs, g, f in self.needs if needs <= values.keys())
        except Rejected:
            return False

    def _unset(self, values: dict[Term, Term], order: list[Term]) -> Iterator[Term]:
        """The next unknown: one that an equation fixes, if there is one."""
        while left := [x for x in order if x not in values]:
            missing = (needs - values.keys() for needs, _, fact in self.needs if fact.signs == NULL)
            yield next((needs.pop() for needs in missing if len(needs) == 1), left[0])

    def find(self, fixed: Mapping[Term, Term], deadline: float, tries: int) -> dict[Term, Term] | None:
        """After a dead end, start again with one of the unknowns to blame moved to the back."""
        start, order, rng = {self.name(x): value for x, value in fixed.items()}, list(self.order), Random(0)
        for attempt in range(tries if self.valid(start) else 0):
            values = dict(start)
            for x in self._unset(values, order):
                choice = next(self._choices(values, x, rng if attempt % 3 == 2 else None), None)
                if choice is None:
                    near = {y for needs, _, _ in self.needs if x in needs for y in needs}
                    blamed = rng.choice([y for y in values if y in near] or [x])
                    order.append(order.pop(order.index(blamed if blamed in order else x)))
                    order.insert(rng.randrange(order.index(x) + 1), order.pop(order.index(x)))
                    break
                values[x] = choice
            else:
                return {x: values[x] for x in self.order}
            if time.monotonic() > deadline:
                break
        return None

"""What is known at one place in a proof, and the rules that add to it."""

from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Self

from . import boxes, terms
from .algebra import Algebra
from .intervals import enclose
from .statements import Instance
from .terms import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact, Signs, Term, flipped
from .verdict import Rejected, require


class Undefined(Rejected):
    """An expression was used where it is not known to be defined."""


@cache
def _signs_of(op: str, a: Signs, b: Signs) -> Signs:
    """The signs that a binary operation can give, from those of its arguments."""
    pairs = [(x, -y if op == "-" else y) for x in a for y in b]
    if op in ("+", "-"):
        return ANY if any(x * y < 0 for x, y in pairs) else Signs(x or y for x, y in pairs)
    return Signs(min(x, y) if op == "min" else max(x, y) if op == "max" else x * y for x, y in pairs)


@lru_cache(maxsize=4096)
def _signs_of_constant(term: Term) -> Signs:
    return enclose(term, {}, {}).signs()


class Context:
    """A table from normal forms to their possible signs, and to the variables that they depend on."""

    def __init__(self, integers: frozenset[str] = frozenset()) -> None:
        self.algebra, self.integers = Algebra(), integers
        self.table = {"0 / 1": (NULL, frozenset[str]()), "1 / 1": (POSITIVE, frozenset[str]())}
        self.absurd = False

    def fork(self) -> Self:
        twin = copy(self)
        twin.table = dict(self.table)
        return twin

    def narrowed(self, key: str, signs: Signs) -> Signs:
        return signs & self.table[key][0] if key in self.table else signs

    def sign(self, term: Term, seen: dict[Term, Signs] | None = None) -> Signs:
        """The signs that the term's form and the table allow. Raises `Undefined` unless it is defined."""
        seen = {} if seen is None else seen
        if term not in seen:
            args = [self.sign(arg, seen) for arg in term.args]
            if (need := terms.domain(term)) and not seen[need.term] <= need.signs:
                raise Undefined(f"the argument of {term.op!r} is not known to lie in its domain")
            if term.op in ("+", "-", "*", "/", "min", "max"):
                signs = _signs_of(term.op, *args)
            elif term.op == "^":
                signs = Signs(s ** abs(int(term.args[1].value.p)) for s in args[0])
            else:
                signs = POSITIVE if term.op == "exp" else ANY
            if term.closed:
                signs &= _signs_of_constant(term)
            key, factor = self.algebra.key(term)
            seen[term] = flipped(self.narrowed(key, flipped(signs, factor)), factor)
        return seen[term]

    def holds(self, fact: Fact) -> bool:
        return self.absurd or self.sign(fact.term) <= fact.signs

    def assume(self, fact: Fact) -> None:
        if not self.absurd:
            key, factor = self.algebra.key(fact.term)
            signs = fact.signs & self.sign(fact.term)
            free = fact.term.free & self.table[key][1] if key in self.table else fact.term.free
            self.table[key] = flipped(signs, factor), free
            self.absurd = not signs

    def apply(self, lemma: Instance) -> None:
        """An instance of a statement gives its conclusions, once its hypotheses hold."""
        for value in lemma.values:
            self.holds(Fact(value, ANY))  # raises unless it is defined
        require(all(terms.integral(n, self.integers) for n in lemma.integers), "a value is not an integer")
        require(all(map(self.holds, lemma.given)), "a hypothesis of the lemma is not established")
        for fact in lemma.show:
            self.assume(fact)

    def congruent(self, f: Term, g: Term) -> bool:
        @cache
        def same(a: Term, b: Term) -> bool:
            alike = (a.op, a.value, len(a.args)) == (b.op, b.value, len(b.args))
            return self.holds(Fact(a - b, NULL)) or (alike and all(map(same, a.args, b.args)))

        return same(f, g)

    def equal(self, f: Term, g: Term) -> None:
        """Terms are equal if they differ only in parts that are equal."""
        require(self.congruent(f, g), "the two terms differ in parts that are not known to be equal")
        self.assume(Fact(f - g, NULL))

    def subdivide(self, tree: str, facts: Sequence[Fact]) -> None:
        require(all(map(self.holds, facts)), "a fact that the subdivision uses is not established")
        boxes.subdivide(facts, tree, self.integers)
        self.absurd = True

    def segment(self, x: Term, a: Term, side: int, kept: Sequence[Fact]) -> Self:
        """What is known when x moves to any real strictly between a and itself. `side` is the sign of x - a.

        Facts without x stay. So does a kept fact that is affine in x and does not fall on the way to a.
        """
        require(x.op == "var" and x.value not in a.free, "the anchor depends on the moving variable")
        require(self.holds(Fact((x - a) * side, NONNEGATIVE)), "the variable's side of the anchor is unknown")
        inner = self.fork()
        inner.integers = self.integers - {x.value}
        inner.table = {key: entry for key, entry in self.table.items() if x.value not in entry[1]}
        inner.assume(Fact((x - a) * side, POSITIVE))
        for fact in kept:
            rate = terms.derivative(fact.term, x) * side
            stays = x.value not in rate.free and self.holds(Fact(rate, NONPOSITIVE))
            require(stays and self.holds(fact) and fact.signs <= NONNEGATIVE, "a fact may fail on the way")
            gains = self.holds(Fact(rate, NEGATIVE))
            inner.assume(Fact(fact.term, POSITIVE if gains or fact.signs == POSITIVE else NONNEGATIVE))
        return inner

    def mean_value(self, f: Term, x: Term, a: Term, inner: Self, side: int) -> None:
        """f is defined, hence continuous, on the closed segment. If it rises inside, it ends no lower."""
        slope = terms.derivative(f, x) * side
        inner.holds(Fact(f, ANY))  # raises unless it is defined
        require(inner.holds(Fact(slope, NONNEGATIVE)), "the slope's sign is open")
        strict = inner.holds(Fact(slope, POSITIVE)) and self.holds(Fact((x - a) * side, POSITIVE))
        self.assume(Fact(f - terms.substitute(f, {x: a}), POSITIVE if strict else NONNEGATIVE))

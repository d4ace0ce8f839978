"""A proof under construction: the checker's context, with a record of the moves that built it."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple, Self

from certificates.context import Context, Undefined
from certificates.deduction import Step
from certificates.statements import LAWS, Instance, instance
from certificates.terms import ANY, NONPOSITIVE, NULL, Fact, Operand, Signs, Term, flipped, number
from exact.prover.printing import spell

ABSURD = "absurd"


class OutOfTime(Exception):
    pass


class Move(NamedTuple):
    """A step, with the entries of the context's table that it reads and writes."""

    rule: str
    args: Sequence[Term | Fact | str]
    proof: Sequence["Move"]
    reads: set[str]
    writes: set[str]

    def step(self, names: Mapping[Term, str]) -> Step:
        return Step(self.rule, [spell(arg, names) for arg in self.args], [m.step(names) for m in self.proof])


class Clause(NamedTuple):
    """An implication that has not been applied yet, and the move that would apply it."""

    rule: str
    args: tuple[Term | str, ...]
    lemma: Instance


@lru_cache(maxsize=4096)
def law(name: str, *values: Operand) -> Clause:
    terms = tuple(map(number, values))
    return Clause("law", (name, *terms), instance(LAWS[name], dict(zip(LAWS[name].names, terms))))


def upright(fact: Fact) -> Fact:
    """The same fact as >, >=, == or !=."""
    if fact.signs == NULL or not fact.signs <= NONPOSITIVE:
        return fact
    term = fact.term
    return Fact(term.args[1] - term.args[0] if term.op == "-" else -term, flipped(fact.signs))


def _needed(moves: Sequence[Move], keys: set[str]) -> tuple[list[Move], set[str]]:
    """The moves on which these entries depend, and all the entries involved."""
    kept, keys = [], set(keys)
    for move in reversed(moves):
        if move.writes & keys:
            kept.append(move)
            keys |= move.reads
    return kept[::-1], keys


class State(Context):
    def __init__(self, integers: frozenset[str], deadline: float) -> None:
        super().__init__(integers)
        self.deadline = deadline
        self.moves: list[Move] = []
        self.facts: list[Fact] = []  # all that the search may combine
        self.premises: list[Fact] = []  # those of them that describe the domain, unlike laws
        self.clauses: list[Clause] = []
        self.splits: list[Fact] = []
        self.atoms: dict[Term, None] = {}  # the parts whose laws have been added, in order
        self.reads: set[str] = set()
        self.writes: set[str] = set()
        self.notes: dict[object, Any] = {}  # what tactics remember along a branch

    def fork(self) -> Self:
        twin = super().fork()
        twin.moves, twin.reads, twin.writes = [], set(), set()
        twin.facts, twin.premises = list(self.facts), list(self.premises)
        twin.clauses, twin.splits = list(self.clauses), list(self.splits)
        twin.atoms, twin.notes = dict(self.atoms), dict(self.notes)
        return twin

    def adopt(self, twin: Self) -> None:
        """Go on from a fork that assumed nothing."""
        vars(self).update(vars(twin), moves=self.moves + twin.moves, deadline=self.deadline)

    def tick(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def narrowed(self, key: str, signs: Signs) -> Signs:
        if (fewer := super().narrowed(key, signs)) != signs:
            self.reads.add(key)
        return fewer

    def holds(self, fact: Fact) -> bool:
        if self.absurd:
            self.reads.add(ABSURD)
        return super().holds(fact)

    def assume(self, fact: Fact) -> None:
        if not self.absurd:
            self.writes.add(self.algebra.key(fact.term)[0])
        super().assume(fact)

    def evident(self, term: Term, signs: Signs) -> bool:
        try:
            return self.holds(Fact(term, signs))
        except Undefined:
            return False

    @contextmanager
    def move(self, rule: str, *args: Term | Fact | str, proof: Sequence[Move] = ()) -> Iterator[None]:
        """Record the rule that the body applies."""
        self.tick()
        self.reads, self.writes, was_absurd = set(), set(), self.absurd
        yield
        if not was_absurd:
            self.moves.append(
                Move(rule, args, proof, self.reads, self.writes | ({ABSURD} if self.absurd else set()))
            )
        self.reads, self.writes = set(), set()

    def learn(self, fact: Fact, premise: bool = False) -> None:
        """Offer a fact that holds to the search."""
        fact = upright(fact)
        if fact not in self.facts:
            self.facts.append(fact)
        if premise and fact not in self.premises:
            self.premises.append(fact)

    def about(self, term: Term) -> list[Fact]:
        """The premises without symbols that are linked to a term through their variables."""
        plain = [fact for fact in self.premises if not fact.term.symbolic and not fact.term.closed]
        names = term.free
        for _ in range(2):
            names = names.union(*(fact.term.free for fact in plain if fact.term.free & names))
        return [fact for fact in plain if fact.term.free <= names]

    def note(self, term: Term) -> None:
        """Record the sign that the term's form shows."""
        with self.move("sign", term):
            self.assume(Fact(term, ANY))

    def equate(self, f: Term, g: Term) -> None:
        with self.move("equal", f, g):
            self.equal(f, g)

    def trial(self) -> Self:
        """A fork that may be dropped, with the atoms that it meets: their number is limited."""
        twin = self.fork()
        twin.algebra = copy(self.algebra)
        vars(twin.algebra).update({name: copy(value) for name, value in vars(self.algebra).items()})
        return twin

    def use(self, clause: Clause) -> None:
        self.clauses = [other for other in self.clauses if other is not clause]
        with self.move(clause.rule, *clause.args):
            self.apply(clause.lemma)
        for fact in clause.lemma.show:
            self.learn(fact, premise=clause.rule == "use")

    def law(self, name: str, *values: Operand) -> Term:
        """Apply a law. Returns the term whose sign its first conclusion gives."""
        self.use(clause := law(name, *values))
        return clause.lemma.show[0].term

    def support(self, *facts: Fact) -> tuple[list[Move], set[str]]:
        """The moves that made these facts evident, and all the entries involved."""
        self.reads = set()
        for fact in facts:
            self.holds(fact)
        return _needed(self.moves, self.reads)

    def have(self, fact: Fact, refute: Callable[[Self], bool]) -> bool:
        """Prove a fact, whose term is defined, by refuting its negation."""
        otherwise = self.fork()
        otherwise.assume(fact.negated())
        denial = set(otherwise.reads)
        otherwise.learn(fact.negated(), premise=True)
        if not (otherwise.absurd or refute(otherwise)):
            return False
        proof, keys = _needed(otherwise.moves, {ABSURD})
        if proof and self.algebra.key(fact.term)[0] not in keys:  # the denial played no part
            self.moves += proof
            self.absurd = True
            return True
        with self.move("have", fact, proof=proof):
            self.reads |= (keys | denial) - {ABSURD}
            self.assume(fact)
        self.learn(fact, premise=True)
        return True

    def cases(self, goal: Fact, condition: Fact, prove: Callable[[Self], bool]) -> bool:
        """Prove a goal where a condition fails and where it holds. Each case refutes the goal's denial."""
        proofs, reads = [], set[str]()
        for fact in condition.negated(), condition:
            case = self.trial()
            case.assume(fact)
            reads |= case.reads
            case.learn(Fact(fact.term, case.sign(fact.term)), premise=True)
            if not (case.absurd or prove(case)):
                return False
            moves, keys = case.support(goal)
            proofs.append([*moves, Move("sign", [goal.term], [], keys, set())])
            reads |= keys
        with self.move("have", goal, proof=[Move("have", [condition], proofs[0], reads, set()), *proofs[1]]):
            self.reads |= reads - {ABSURD}
            self.assume(goal)
        return True

"""What every search does with a goal, whichever tactics it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from certificates.terms import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Fact,
    Signs,
    Term,
    domain,
    flipped,
    parts,
)
from certificates.verdict import Rejected
from exact.prover.expansion import product
from exact.prover.forms import Factors
from exact.prover.state import State

Tactic = Callable[[State], bool]


class Prover(ABC):
    @abstractmethod
    def search(self, state: State, goal: Fact) -> bool:
        """Prove an inequality that is defined, but not evident."""

    def sides(self, state: State, term: Term) -> Sequence[int]:
        """The sides of 0 on which it is worth trying to place the term."""
        return 1, -1

    def prove(self, state: State, goal: Fact) -> bool:
        state.tick()
        if not self.define(state, goal.term):
            return False
        if state.holds(goal):
            return True
        if goal.signs == NULL:
            return all(self.prove(state, Fact(goal.term, flipped(NONNEGATIVE, side))) for side in (1, -1))
        return self.search(state, goal)

    def define(self, state: State, term: Term) -> bool:
        """Establish that a term is defined."""
        needs = filter(None, map(domain, parts(term)))
        return state.evident(term, ANY) or all(self.prove(state, need) for need in needs)

    def orient(self, state: State, term: Term, signs: Signs = POSITIVE) -> int:
        """The side, 1 or -1, such that `term * side` is shown to have these signs; or else 0."""
        sides = self.sides(state, term)
        return next((side for side in sides if self.prove(state, Fact(term, flipped(signs, side)))), 0)

    def by_cases(self, state: State, goal: Fact, condition: Fact, tactic: Tactic | None = None) -> bool:
        """Prove the goal where a condition holds and where it fails: by the tactic, or else from the start."""
        tactic = tactic or partial(self.prove, goal=goal)
        return self.define(state, condition.term) and state.cases(goal, condition, tactic)

    def by_factors(self, state: State, goal: Fact, factors: Factors) -> bool:
        """Find as much about each factor's sign as the goal needs."""
        if factors.irreducible:
            return False
        for factor, k in factors.powers:
            strict = k < 0 or 0 not in goal.signs
            if k % 2 and goal.signs != NONZERO:
                if not self.orient(state, factor, POSITIVE if strict else NONNEGATIVE):
                    return False
            elif strict and not self.prove(state, Fact(factor, NONZERO)):
                return False
        state.note(product([factors.constant, *(factor**k for factor, k in factors.powers)]))
        return True


def through(state: State, goal: Fact, other: Term, prove: Callable[[State, Fact], bool]) -> bool:
    """Prove the goal for a term that is known to equal its own."""
    if done := prove(state, Fact(other, goal.signs)):
        state.note((goal.term - other) + other)
    return done


def attempt(state: State, goal: Fact, tactics: Iterable[Tactic]) -> bool:
    """Keep the work of the first tactic that proves the goal. The others leave no trace."""
    for tactic in tactics:
        trial = state.trial()
        with suppress(Rejected, ZeroDivisionError):  # a limit of the checker ends one attempt, not the search
            if tactic(trial) and trial.holds(goal):
                state.adopt(trial)
                return True
    return False

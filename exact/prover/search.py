"""The search for a proof: case splits on implications, with the other tactics at the leaves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import combinations

from certificates.terms import ANY, NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, flipped
from certificates.verdict import Rejected
from exact.prover import ratios, subdivision
from exact.prover.analysis import analyse
from exact.prover.combinations import Combination, Model
from exact.prover.forms import factors
from exact.prover.goals import Prover, attempt
from exact.prover.saturation import saturate
from exact.prover.state import Clause, State, upright


class Effort(IntEnum):
    DIRECT = 0  # a linear combination of the facts
    LINEAR = 1  # and case splits
    PRODUCTS = 2
    ANALYSIS = 3
    FULL = 4


@dataclass(frozen=True)
class Search(Prover):
    effort: Effort

    def search(self, state: State, goal: Fact) -> bool:
        saturate(state)
        sides = [Fact(goal.term, signs) for signs in (POSITIVE, NEGATIVE)] if goal.signs == NONZERO else []
        for level in (level for level in Effort if level <= self.effort):
            for wanted in [*sides, goal]:
                with suppress(Rejected):  # a limit of the checker ends one attempt, not the search
                    if _at_level(state, upright(wanted), level):
                        return True
        return False


DIRECT = Search(Effort.DIRECT)


def _at_level(state: State, goal: Fact, level: Effort) -> bool:
    if level == Effort.ANALYSIS:
        return analyse(state, goal, Search(Effort.PRODUCTS))
    if level == Effort.PRODUCTS:
        _orient_atoms(state)
        if attempt(state, goal, [partial(DIRECT.by_factors, goal=goal, factors=factors(state, goal.term))]):
            return True
    return state.holds(goal) or state.have(goal, partial(refute, effort=level))


def _orient_atoms(state: State) -> None:
    """Products need the signs of the unknowns."""
    premises = list(state.premises)
    for atom in [atom for atom in state.atoms if atom.op in ("var", "ceil", "log", "min", "max", "sym")]:
        if (
            not atom.closed
            and len(state.sign(atom)) > 1
            and state.notes.get(("oriented", atom)) != len(premises)
        ):
            state.notes["oriented", atom] = len(premises)
            if side := DIRECT.orient(state, atom, NONNEGATIVE):
                strict = Fact(atom, flipped(POSITIVE, side))
                state.learn(strict if DIRECT.prove(state, strict) else Fact(atom, flipped(NONNEGATIVE, side)))
    state.premises = premises


def _fails(combination: Combination, model: Model, fact: Fact) -> bool | None:
    """Whether a fact fails for these values of the monomials; None if one of them has no value."""
    try:
        expanded = combination.expand(fact.term)
    except (Rejected, ZeroDivisionError):
        return None
    if not expanded.keys() <= model.keys():
        return None
    value = sum(c * model[m] for m, c in expanded.items())
    return (value > 0) - (value < 0) not in fact.signs


def _violated(state: State, model: Model, combination: Combination) -> Iterator[Clause]:
    for clause in state.clauses:
        if not any(_fails(combination, model, fact) for fact in clause.lemma.given):
            verdicts = [_fails(combination, model, fact) for fact in clause.lemma.show]
            if any(verdicts) or (None in verdicts and clause.rule == "use"):
                yield clause


def _split(state: State, clause: Clause, effort: Effort) -> bool:
    """Refute each way in which a hypothesis could fail, then go on with the conclusions."""
    state.clauses = [other for other in state.clauses if other is not clause]
    define = Search(effort).define
    if all(define(state, value) for value in clause.lemma.values):
        for fact in clause.lemma.given:
            if not define(state, fact.term):
                return refute(state, effort)
            if not (state.holds(fact) or state.have(fact, partial(refute, effort=effort))):
                return False
        if all(define(state, fact.term) for fact in clause.lemma.show):
            state.use(clause)
    return refute(state, effort)


def _pin(state: State) -> None:
    """Symbols agree where their arguments are known to."""
    calls = [atom for atom in state.atoms if atom.op == "sym" and atom.args]
    for f, g in combinations(calls, 2):
        if f.value == g.value and ("pinned", f, g) not in state.notes and state.congruent(f, g):
            state.notes["pinned", f, g] = True
            state.equate(f, g)
            state.learn(Fact(f - g, NULL))


def refute(state: State, effort: Effort) -> bool:
    for fact in state.premises:
        if not state.sign(fact.term):
            state.note(fact.term)
    saturate(state)
    if state.integers and effort > Effort.DIRECT:
        _pin(state)
    if state.absurd or (model := (combination := Combination(state)).linear()) is None:
        return True
    if effort == Effort.DIRECT:
        return False
    unequal = [f for f in state.facts if f.signs == NONZERO and len(state.sign(f.term)) > 1]
    if effort >= Effort.PRODUCTS and _leaf(state, combination, effort):
        return True
    for clause in _violated(state, model, combination):
        return _split(state, clause, effort)
    for split in [*(Fact(fact.term, POSITIVE) for fact in unequal), *state.splits]:
        if state.evident(split.term, ANY) and not state.holds(split) and not state.holds(split.negated()):
            return state.have(split, partial(refute, effort=effort)) and refute(state, effort)
    # The values are only those of a linear relaxation, so a lemma that they satisfy may still help.
    rest = [clause for clause in state.clauses if clause.rule == "use" or effort == Effort.FULL]
    return bool(rest) and _split(state, rest[0], effort)


def _leaf(state: State, combination: Combination, effort: Effort) -> bool:
    if effort == Effort.PRODUCTS:
        return ratios.refute(state) or subdivision.refute(state, 60) or combination.nonlinear(deep=False)
    return ratios.refute(state) or combination.nonlinear(deep=True) or subdivision.refute(state, 3000)


def propagate(state: State, effort: Effort) -> None:
    """Apply each lemma whose hypotheses can be proved outright."""
    outright, thorough = Search(effort), Search(max(effort, Effort.PRODUCTS))
    named = state.notes.get("named", [])
    for clause in [clause for clause in state.clauses if clause.rule == "use" or clause in named]:
        lemma = clause.lemma
        wanted = [*(Fact(value, ANY) for value in lemma.values), *lemma.given]
        if all(outright.prove(state, fact) for fact in wanted):
            if all(thorough.define(state, fact.term) for fact in lemma.show):
                state.use(clause)

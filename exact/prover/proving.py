"""From a claim to a checked certificate."""

import time
from collections.abc import Mapping
from contextlib import suppress

from certificates import check
from certificates.deduction import Proof, lemmas, opened
from certificates.expressions import facts, term
from certificates.statements import Instance
from certificates.terms import ANY, ONE, POSITIVE, Fact, Term, parts, substitute
from exact.prover.claims import Claim
from exact.prover.examples import Finder, Implication
from exact.prover.hunting import hunt
from exact.prover.printing import spell
from exact.prover.search import Effort, Search, propagate
from exact.prover.state import Clause, OutOfTime, State, law

GRACE = 2  # seconds past the deadline in which to find the point that a finished proof lacks


class Stuck(Exception):
    """The search ended without a certificate. The message says where."""


class Contradictory(Stuck):
    def __init__(self) -> None:
        super().__init__("the hypotheses are contradictory")


def _names(own: Instance) -> dict[Term, str]:
    return {
        meaning: name for name, meaning in own.scope.items() if isinstance(meaning, Term) and meaning.args
    }


def _hinted(claim: Claim, own: Instance) -> dict[Term, Term]:
    values: dict[Term, Term] = {}
    for name, text in claim.example.items():
        values[term(name, own.scope)] = substitute(term(text, own.scope), values)
    return {x: value for x, value in values.items() if x.op in ("var", "sym") and value.closed}


def _spelt(point: Mapping[Term, Term], own: Instance) -> dict[str, str]:
    return {
        spell(x, {t: n for t, n in _names(own).items() if t is not x}): spell(v) for x, v in point.items()
    }


def example(
    claim: Claim, deadline: float, also: list[Fact], hinted_only: bool = False
) -> dict[str, str] | None:
    """A point that satisfies the hypotheses, what the lemmas say of symbols, and the facts in `also`."""
    own = opened(claim.statement, claim.uses)
    implications: list[Implication] = [([], own.given)]
    for use in lemmas(claim.statement, own, claim.uses):
        implications.append((use.given, [fact for fact in use.show if fact.term.symbolic]))
    finder = Finder([*implications, ([], also)], own.values, own.integers)
    hinted = _hinted(claim, own)
    starts = [hinted, {x: value for x, value in hinted.items() if x.op == "var"}, {}]
    if not (claim.example or claim.statement.symbols or also):
        integers = frozenset(claim.statement.integers)
        starts.insert(
            0, hunt(own.given, Fact(ONE, POSITIVE), claim.statement.names, integers, deadline, False) or {}
        )
    for fixed in starts[:1] if hinted_only else starts:
        if (point := finder.find(fixed, deadline, 10 if hinted_only else 400)) is not None:
            return _spelt(point, own)
    return None


def _take_given(state: State, given: list[Fact]) -> None:
    """Assume the hypotheses, each as soon as those before it show that it is defined."""
    waiting = dict(enumerate(given))
    for effort in Effort:
        define = Search(effort).define
        while (i := next((i for i, fact in waiting.items() if define(state, fact.term)), None)) is not None:
            with state.move("given", str(i)):
                state.assume(fact := waiting.pop(i))
            state.learn(fact, premise=True)
    for fact in waiting.values():
        raise Stuck(f"could not show that the hypothesis {spell(fact)} is defined")


def _contradict(state: State, given: list[Fact]) -> None:
    """No point is in sight: see for a while whether the other hypotheses disprove one of them."""
    state.deadline = (time.monotonic() + state.deadline) / 2
    with suppress(OutOfTime):
        for effort in Effort.PRODUCTS, Effort.ANALYSIS:
            for i in reversed(range(len(given))):
                rest = State(state.integers, state.deadline)
                with suppress(Stuck):
                    _take_given(rest, given[:i] + given[i + 1 :])
                    state.absurd = state.absurd or Search(effort).prove(rest, given[i].negated())
                if state.absurd:
                    raise Contradictory


def _reach(state: State, goal: Fact) -> bool:
    for effort in Effort.LINEAR, Effort.PRODUCTS, Effort.FULL:
        propagate(state, Effort.DIRECT if effort == Effort.LINEAR else Effort.PRODUCTS)
        if Search(effort).prove(state, goal):
            state.learn(goal, premise=True)
            return True
    return False


def _left(outcome: str, place: str, state: State, goals: list[Fact]) -> str:
    for part in parts(*(goal.term for goal in goals)):
        if not state.evident(part, ANY):
            return f"{spell(part):.200} may be undefined somewhere on the domain: no tactic showed that it is not"
    return f"{outcome} {place}"


def find_proof(claim: Claim, deadline: float) -> Proof:
    own = opened(claim.statement, claim.uses)
    state, names = State(frozenset(claim.statement.integers), deadline), _names(own)
    named = [
        law(use.lemma.id, *(term(text, own.scope) for text in use.values.values())) for use in claim.laws
    ]
    uses = lemmas(claim.statement, own, claim.uses)
    state.clauses = [*named, *(Clause("use", (str(i),), use) for i, use in enumerate(uses))]
    state.notes["named"] = named
    place, goals, point = "the hypotheses", own.given, None
    try:
        _take_given(state, own.given)
        if not claim.statement.symbols:
            if (point := example(claim, min(deadline, time.monotonic() + 0.5), [])) is None:
                _contradict(state.fork(), own.given)
        for place in [*claim.steps, *claim.statement.show]:
            goals = facts(place.removeprefix("split "), own.scope)
            if place.startswith("split "):
                state.splits += goals
            elif not all(_reach(state, goal) for goal in goals):
                raise Stuck(_left("no tactic proved", place, state, goals))
    except OutOfTime:
        raise Stuck(_left("time ran out on", place, state, goals)) from None
    if state.absurd:
        raise Contradictory
    moves, _ = state.support(*own.given, *own.show)
    if point is None and (point := example(claim, deadline + GRACE, [])) is None:
        raise Stuck("it follows from its hypotheses, but no point was found that satisfies them")
    check(certificate := Proof(claim.statement, claim.uses, point, [move.step(names) for move in moves]))
    return certificate

"""Inequalities in a few real variables, tight ones above all: which tactic to try, and when.

Each tactic reduces f >= 0 to simpler goals. Sample points rule out most wrong turns before any proof is tried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from certificates.boxes import outer_box
from certificates.intervals import LINE
from certificates.terms import NONNEGATIVE, NONZERO, POSITIVE, Fact, Term, parts, substitute, variable
from exact.prover import slopes, subdivision
from exact.prover.forms import factors
from exact.prover.goals import Prover, Tactic, attempt, through
from exact.prover.isolation import by_logarithms, by_powers
from exact.prover.mean_value import by_slope
from exact.prover.rewriting import roots, simplify, unrooted
from exact.prover.sampling import around, count, seen
from exact.prover.state import State, upright
from exact.prover.substitution import by_inversion, by_substitution, determined, linear, state_ranges

MAX_VARIABLES = 5


@dataclass(frozen=True)
class Analysis(Prover):
    algebra: Prover  # proves a fact by products of facts
    depth: int  # how many reductions may be nested
    cuts: int  # how often a domain may be bisected
    boxes: int  # into how many parts a subdivision may cut it

    def sides(self, state: State, term: Term) -> Sequence[int]:
        sides = list(seen(term, around(state, term)))
        return sides if len(sides) == 1 else ()

    def search(self, state: State, goal: Fact) -> bool:
        if goal.signs == NONZERO:
            return bool(self.orient(state, goal.term))
        goal, premises = upright(goal), state.premises
        if -1 in seen(goal.term, around(state, goal.term)):
            return False
        if done := attempt(state, goal, self._tactics(state, goal)):
            # A tactic may have changed the variables. Of its premises, keep only the goal, if that is a range.
            state.premises = premises + [f for f in state.premises[-1:] if f == goal and outer_box([f])]
        return done

    @property
    def _nested(self) -> "Analysis":
        return replace(self, depth=self.depth - 1)

    def _tactics(self, state: State, goal: Fact) -> Iterator[Tactic]:
        beyond_box = any(len(fact.term.free) > 1 or fact.term.depth > 2 for fact in state.about(goal.term))
        if beyond_box and len(state.algebra.form(goal.term).num) < 12:
            yield lambda s: s.have(goal, linear)
        yield lambda s: s.have(goal, partial(subdivision.refute, budget=24))
        if self.depth >= 0:
            yield partial(self._unless_open, goal=goal)

    def _unless_open(self, state: State, goal: Fact) -> bool:
        """A tactic may lead back to a goal that is still open."""
        place, outer = (
            (state.algebra.key(goal.term), goal.signs, *state.premises),
            state.notes.get("open", ()),
        )
        if place in outer:
            return False
        state.notes["open"] = (*outer, place)
        done = self._by_simplifying(state, goal)
        state.notes["open"] = outer
        return done

    def _by_simplifying(self, state: State, goal: Fact) -> bool:
        if equation := determined(state, goal.term):
            return by_substitution(state, goal, self, *equation)
        for part in parts(goal.term):
            if part.op in ("min", "max"):
                return self._by_extreme(state, goal, part)
        return through(state, goal, simplify(state, goal.term, replace(self, depth=3)), self._reduce)

    def _reduce(self, state: State, goal: Fact) -> bool:
        return state.holds(goal) or attempt(state, goal, self._reductions(state, goal))

    def _reductions(self, state: State, goal: Fact) -> Iterator[Tactic]:
        f, points, nested = goal.term, around(state, goal.term), self._nested
        if roots(f):
            yield lambda s: (g := unrooted(s, f)) is not f and through(s, goal, g, self._by_factoring)
        yield partial(self._by_factoring, goal=goal)
        for root in roots(f)[::-1]:
            yield partial(by_powers, goal=goal, prover=nested, root=root)
        for slope in slopes.candidates(state, f, points)[:3] if count(points) else ():
            yield partial(by_slope, goal=goal, prover=nested, slope=slope)
        for atom in (part for part in parts(f) if part.op == "exp" and not part.closed):
            yield partial(by_logarithms, goal=goal, prover=nested, atom=atom)
        yield lambda s: s.have(goal, partial(subdivision.refute, budget=self.boxes))
        if goal.signs == POSITIVE:  # strictness may come from one term on a boundary, and from another inside
            for edge in [fact.term for fact in state.about(f) if state.sign(fact.term) == NONNEGATIVE][:2]:
                yield partial(nested.by_cases, goal=goal, condition=Fact(edge, NONZERO))
        if len(f.free) != 1 or not count(points):
            yield partial(self.algebra.prove, goal=goal)
        box = outer_box(state.premises)
        for x in map(variable, sorted(f.free)):
            if box.get(x, LINE).high[0] and ("inverse", x) not in state.notes and state.evident(x, POSITIVE):
                yield partial(by_inversion, goal=goal, prover=nested, x=x)
        if f.free and state.notes.get("cuts", 0) < self.cuts:
            yield partial(self._by_bisection, goal=goal)

    def _by_extreme(self, state: State, goal: Fact, part: Term) -> bool:
        """Replace a minimum or a maximum by the argument that attains it."""
        a, b = part.args

        def resolve(case: State) -> bool:
            left = case.holds(Fact(a - b, NONNEGATIVE))
            case.law("left" if left else "right", a, b)
            plain = substitute(goal.term, {part: a if left == (part.op == "max") else b})
            if not self.define(case, plain):
                return False
            case.equate(goal.term, plain)
            return through(case, goal, plain, self.prove)

        if self._nested.orient(state, a - b, NONNEGATIVE):
            return resolve(state)
        return self.by_cases(state, goal, Fact(a - b, NONNEGATIVE), resolve)

    def _by_factoring(self, state: State, goal: Fact) -> bool:
        """A factor that changes sign splits the domain first."""
        found, points = factors(state, goal.term), around(state, goal.term)
        for factor, k in [] if found.irreducible else sorted(found.powers, key=lambda power: power[0].size):
            if k % 2 and len(seen(factor, points)) == 2:
                return self._nested.by_cases(state, goal, Fact(factor, NONNEGATIVE))
        return self.by_factors(state, goal, found)

    def _by_bisection(self, state: State, goal: Fact) -> bool:
        names, cuts = sorted(goal.term.free), state.notes.get("cuts", 0)
        x = variable(names[cuts % len(names)])
        middle = subdivision.middle(outer_box(state.premises).get(x, LINE))
        state.notes["cuts"] = cuts + 1
        done = self.by_cases(state, goal, Fact(x - middle, NONNEGATIVE))
        state.notes["cuts"] = cuts
        return done


def analyse(state: State, goal: Fact, algebra: Prover) -> bool:
    """Search ever deeper, so that a short proof is found before a long dead end is explored."""
    if goal.term.symbolic or len(goal.term.free) > MAX_VARIABLES:
        return False
    state_ranges(state)
    rounds = (3, 0, 100), (7, 0, 300), (8, 2, 300), (12, 5, 1500)
    return any(Analysis(algebra, depth, cuts, boxes).prove(state, goal) for depth, cuts, boxes in rounds)

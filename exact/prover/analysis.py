"""Inequalities in a few real variables, tight ones above all.

Each tactic reduces f >= 0 to simpler goals. Sample points rule out most wrong turns before any proof is tried.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from certificates.boxes import outer_box
from certificates.intervals import LINE, enclose
from certificates.terms import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    NULL,
    ONE,
    POSITIVE,
    Fact,
    Signs,
    Term,
    derivative,
    domain,
    make,
    number,
    parts,
    substitute,
    variable,
)
from certificates.verdict import Rejected
from exact.prover import slopes, subdivision
from exact.prover.combinations import Combination
from exact.prover.expansion import product
from exact.prover.forms import coefficients, factors, normal
from exact.prover.rewriting import reduced, roots, simplify, unrooted
from exact.prover.sampling import Points, sample, seen, solved
from exact.prover.state import State, law, needed, upright

Tactic = Callable[[State], bool]
MAX_VARIABLES = 5


def _points(state: State, term: Term) -> Points:
    return sample(tuple(state.about(term)), term.free, state.integers)


def _linear(state: State) -> bool:
    return Combination(state, state.premises).linear() is None


def _bound(state: State) -> None:
    """Turn what the premises imply about each variable's range into premises that say it outright."""
    for fact in [fact for fact in state.premises if not fact.term.symbolic and fact.signs <= NONNEGATIVE] * 2:
        for x in map(variable, sorted(fact.term.free)):
            box = outer_box(state.premises)
            if (edge := solved(fact, x)) and (
                rate := state.algebra.form(derivative(fact.term, x)).constant()
            ):
                (far, end), known = enclose(edge, box, {})[rate < 0], box.get(x, LINE)[rate < 0]
                if not far and end.height_bits() < 64 and (known[0] or (end - known[1]) * rate > 0):
                    for signs in POSITIVE, NONNEGATIVE:
                        bound = Fact(x - end if rate > 0 else number(end) - x, signs)
                        if state.holds(bound) or state.have(bound, _linear):
                            state.learn(bound, premise=True)
                            break


class Analysis:
    """`algebra` proves a fact by products of facts. `cuts` limits how often a domain may be bisected."""

    def __init__(self, algebra: Callable[[State, Fact], bool], cuts: int, budget: int) -> None:
        self.algebra, self.cuts, self.budget = algebra, cuts, budget

    def define(self, state: State, term: Term, depth: int) -> bool:
        needs = filter(None, map(domain, parts(term)))
        return state.evident(term, ANY) or all(self.prove(state, need, depth) for need in needs)

    def orient(self, state: State, term: Term, depth: int = 3, signs: Signs = POSITIVE) -> int:
        """The side of 0 on which the term is shown to lie, or 0."""
        sides = seen(term, _points(state, term))
        return (
            min(sides) if len(sides) == 1 and self.prove(state, Fact(term * min(sides), signs), depth) else 0
        )

    def prove(self, state: State, goal: Fact, depth: int) -> bool:
        state.tick()
        if not self.define(state, goal.term, depth):
            return False
        if state.holds(goal):
            return True
        if goal.signs == NONZERO:
            return bool(self.orient(state, goal.term, depth))
        if goal.signs == NULL:
            return all(self.prove(state, Fact(goal.term * s, NONNEGATIVE), depth) for s in (1, -1))
        goal = upright(goal)
        if -1 in seen(goal.term, _points(state, goal.term)):
            return False
        for tactic in self._tactics(state, goal, depth):
            trial = state.trial()
            with suppress(Rejected, ZeroDivisionError):
                if tactic(trial) and trial.holds(goal):
                    trial.premises = state.premises + [
                        f for f in trial.premises[-1:] if f == goal and outer_box([f])
                    ]
                    state.adopt(trial)
                    return True
        return False

    def _tactics(self, state: State, goal: Fact, depth: int) -> Iterator[Tactic]:
        f, form = goal.term, state.algebra.form(goal.term)
        if len(form.num) < 12 and any(
            len(fact.term.free) > 1 or fact.term.depth > 2 for fact in state.about(f)
        ):
            yield lambda s: s.have(goal, _linear)
        yield lambda s: s.have(goal, partial(subdivision.refute, budget=24))
        if depth >= 0:
            yield partial(self._rewritten, goal=goal, depth=depth)

    def _through(self, state: State, goal: Fact, other: Term, prove: Callable[[State, Fact], bool]) -> bool:
        """Prove the goal for a term that is known to equal its own."""
        if done := prove(state, Fact(other, goal.signs)):
            state.note((goal.term - other) + other)
        return done

    def _rewritten(self, state: State, goal: Fact, depth: int) -> bool:
        place = state.algebra.key(goal.term), goal.signs, *state.premises
        if place in state.notes.get("open", ()):  # a tactic has led back to a goal that is still open
            return False
        state.notes["open"] = (*(outer := state.notes.get("open", ())), place)
        done = self._simplified(state, goal, depth)
        state.notes["open"] = outer
        return done

    def _simplified(self, state: State, goal: Fact, depth: int) -> bool:
        for fact in (fact for fact in state.premises if fact.signs == NULL):
            for x in map(variable, sorted(fact.term.free & goal.term.free, reverse=True)):
                if (value := solved(fact, x)) and not value.symbolic and state.evident(value, ANY):
                    state.note(fact.term / derivative(fact.term, x))
                    return self._substituted(state, goal, x, value, depth)
        for part in parts(goal.term):
            if part.op in ("min", "max"):
                return self._extreme(state, goal, part, depth)
        short = simplify(state, goal.term, self.orient)
        return self._through(state, goal, short, partial(self._reduce, depth=depth))

    def _reduce(self, state: State, goal: Fact, depth: int) -> bool:
        if state.holds(goal):
            return True
        points = _points(state, goal.term)
        for tactic in self._reductions(state, goal, points, depth):
            trial = state.trial()
            with suppress(Rejected, ZeroDivisionError):
                if tactic(trial) and trial.holds(goal):
                    state.adopt(trial)
                    return True
        return False

    def _reductions(self, state: State, goal: Fact, points: Points, depth: int) -> Iterator[Tactic]:
        f, factored = goal.term, partial(self._factored, depth=depth)
        if roots(f):
            yield lambda s: (g := unrooted(s, f)) is not f and self._through(s, goal, g, factored)
        yield partial(factored, goal=goal)
        for root in roots(f)[::-1]:
            yield partial(self._powered, goal=goal, root=root, depth=depth)
        empty = not len(next(iter(points.values()), [0]))
        for slope in [] if empty else slopes.candidates(state, f, points)[:3]:
            yield partial(self._sloped, goal=goal, slope=slope, depth=depth)
        for atom in (part for part in parts(f) if part.op == "exp" and not part.closed):
            yield partial(self._logarithms, goal=goal, atom=atom, depth=depth)
        yield lambda s: s.have(goal, partial(subdivision.refute, budget=self.budget))
        if goal.signs == POSITIVE:  # strictness may come from one term on a boundary, and from another inside
            for edge in [fact.term for fact in state.about(f) if state.sign(fact.term) == NONNEGATIVE][:2]:
                again = partial(self.prove, goal=goal, depth=depth - 1)
                yield partial(self._cases, goal=goal, condition=Fact(edge, NONZERO), prove=again)
        if len(f.free) > 1 or empty or f.closed:
            yield lambda s: self.algebra(s, goal)
        box = outer_box(state.premises)
        for x in map(variable, sorted(f.free)):
            if box.get(x, LINE).high[0] and ("defines", x) not in state.notes and state.evident(x, POSITIVE):
                yield partial(self._inverted, goal=goal, x=x, depth=depth)
        if f.free and state.notes.get("cuts", 0) < self.cuts:
            yield partial(self._bisected, goal=goal, depth=depth)

    def _cases(self, state: State, goal: Fact, condition: Fact, prove: Tactic) -> bool:
        return self.define(state, condition.term, 2) and state.cases(goal, condition, prove)

    def _extreme(self, state: State, goal: Fact, part: Term, depth: int) -> bool:
        a, b = part.args

        def resolve(case: State) -> bool:
            left = case.holds(Fact(a - b, NONNEGATIVE))
            case.use(law("left" if left else "right", a, b))
            plain = substitute(goal.term, {part: a if left == (part.op == "max") else b})
            if not self.define(case, plain, depth):
                return False
            case.equate(goal.term, plain)
            return self._through(case, goal, plain, partial(self.prove, depth=depth))

        if self.orient(state, a - b, depth - 1, NONNEGATIVE):
            return resolve(state)
        return self._cases(state, goal, Fact(a - b, NONNEGATIVE), resolve)

    def _factored(self, state: State, goal: Fact, depth: int) -> bool:
        constant, powers = factors(state, goal.term)
        if len(powers) == 1 and powers[0][1] == 1:
            return False
        points = _points(state, goal.term)
        for factor, k in sorted(powers, key=lambda power: power[0].size):
            if k % 2 and len(seen(factor, points)) == 2:
                again = partial(self.prove, goal=goal, depth=depth - 1)
                return self._cases(state, goal, Fact(factor, NONNEGATIVE), again)
        for factor, k in powers:
            strict = k < 0 or goal.signs == POSITIVE
            if strict and state.evident(factor, NONZERO) and k % 2 == 0:
                continue
            if (strict or k % 2) and not self.orient(
                state, factor, depth, POSITIVE if strict else NONNEGATIVE
            ):
                return False
        state.note(product([constant, *(factor**k for factor, k in powers)]))
        return True

    def _powered(self, state: State, goal: Fact, root: Term, depth: int) -> bool:
        """For f = A + B * root with A and B of opposite signs, compare powers of the two sides."""
        line = reduced(state, goal.term, root)
        if not line or any(not state.algebra.form(c).num.is_zero() for c in line[2:]):
            return False
        if len(line) == 1 or state.algebra.form(line[1]).num.is_zero():
            return line[0].size < 4 * goal.term.size and self._through(
                state, goal, line[0], partial(self.prove, depth=depth - 1)
            )
        (A, B), base, q = (normal(state, c) for c in line[:2]), root.args[0], int(root.args[1].value.q)
        points, linear = _points(state, goal.term), Fact(A + B * root, goal.signs)
        for c in A, B:
            if len(seen(c, points)) == 2:
                return self._cases(
                    state, goal, Fact(c, NONNEGATIVE), partial(self.prove, goal=goal, depth=depth - 1)
                )
        side = self.orient(state, B, depth - 1, NONNEGATIVE)
        if not side or not self.prove(
            state, Fact(A * (-side if seen(A, points) != {side} else side), NONNEGATIVE), depth - 1
        ):
            return False
        if not state.holds(linear):
            P, Q = (B * root, -A) if side > 0 else (A, -B * root)
            gap = ((B * side) ** q * base - (A * -side) ** q) * side
            if not self.prove(state, Fact(gap, goal.signs), depth - 1):
                return False

            def contradiction(denied: State) -> bool:
                denied.use(order := law("power-order" if goal.signs == POSITIVE else "power-strict", P, Q, q))
                denied.use(meaning := law("root", base, q))
                denied.note(
                    order.lemma.show[0].term + gap + meaning.lemma.show[0].term * (B * side) ** q * side
                )
                return denied.absurd

            state.have(linear, contradiction)
        state.note((goal.term - linear.term) + linear.term)
        return True

    def _logarithms(self, state: State, goal: Fact, atom: Term, depth: int) -> bool:
        """For f = B * (exp(u) - R) with R > 0, compare u with log(R)."""
        line = coefficients(state, goal.term, atom)
        if len(line) != 2 or not (side := self.orient(state, line[1], depth - 1)):
            return False
        if not self.prove(state, Fact(R := normal(state, -line[0] / line[1]), POSITIVE), depth - 1):
            return False
        high, low = (atom.args[0], make("log", R))[::side]
        if not self.prove(state, Fact(high - low, goal.signs), depth - 1):
            return False
        state.use(tangent := law("exp-tangent", high, low))
        state.use(inverse := law("exp-log", R))
        gap = tangent.lemma.show[0].term + make("exp", low) * (high - low) + inverse.lemma.show[0].term * side
        state.note(gap * (line[1] * side))
        return True

    def _sloped(self, state: State, goal: Fact, slope: slopes.Slope, depth: int) -> bool:
        _, f, scale, x, anchor = slope
        start = substitute(f, {x: anchor})
        if not (
            self.prove(state, Fact(scale, POSITIVE), depth - 1) and self.define(state, x - anchor, depth - 1)
        ):
            return False
        strict = goal.signs == POSITIVE
        if not (strict and self.prove(state, Fact(start, POSITIVE), depth - 1)):
            if not self.prove(state, Fact(start, NONNEGATIVE), depth - 1):
                return False

        def rise(case: State) -> bool:
            side = 1 if case.holds(Fact(x - anchor, NONNEGATIVE)) else -1
            rate = Fact(derivative(f, x) * side, NONNEGATIVE)
            if strict and not case.holds(Fact(start, POSITIVE)):
                rate = Fact(rate.term, POSITIVE)
                if not self.prove(case, Fact((x - anchor) * side, POSITIVE), depth - 1):
                    return False
            kept = slopes.kept(case, x, side)
            case.reads = set()
            inner = case.segment(x, anchor, side, kept)
            reads = case.reads | inner.reads
            inner.moves, inner.facts, inner.clauses, inner.splits, inner.atoms = [], [], [], [], {}
            inner.notes = {
                key: value for key, value in inner.notes.items() if key == "cuts" or key == ("defines", x)
            }
            stays = [fact for fact in case.premises if x.value not in fact.term.free]
            inner.premises = []
            for fact in [*stays, Fact((x - anchor) * side, POSITIVE), *kept]:
                signs = POSITIVE if inner.evident(fact.term, POSITIVE) else fact.signs
                if inner.evident(fact.term, signs):
                    inner.learn(
                        upright(
                            Fact(anchor - x, POSITIVE)
                            if fact.term is (x - anchor) * -1
                            else Fact(fact.term, signs)
                        ),
                        premise=True,
                    )
            if not (self.define(inner, f, depth - 1) and self.prove(inner, rate, depth - 1)):
                return False
            inner.reads = set()
            inner.holds(Fact(f, ANY)), inner.holds(rate)
            proof, keys = needed(inner.moves, inner.reads)
            with case.move("slope", f, x, "<>"[side > 0], anchor, *kept, proof=proof):
                case.reads |= reads | keys
                case.mean_value(f, x, anchor, inner, side)
            case.note(((f - start) + start) * scale)
            return True

        if state.evident(x - anchor, NULL) or self.orient(state, x - anchor, depth - 1, NONNEGATIVE):
            return rise(state)
        return self._cases(state, goal, Fact(x - anchor, NONNEGATIVE), rise)

    def _inverted(self, state: State, goal: Fact, x: Term, depth: int) -> bool:
        """With y = 1/x, a bound that is tight at infinity becomes tight at 0."""
        y = variable(f"{x.value}_inverse")
        with state.move("name", y.value, ONE / x):
            state.assume(Fact(y - ONE / x, NULL))
        state.note((y - ONE / x) + ONE / x)
        state.note((y - ONE / x) * x / y)
        state.notes["defines", y] = True
        state.learn(Fact(y, POSITIVE), premise=True)
        low = outer_box(state.premises).get(x, LINE).low[1]
        if low > 0 and state.evident(x - low, NONNEGATIVE):
            state.note((x - low) * y / low + (x - ONE / y) * y / -low)
            state.learn(Fact(ONE / low - y, NONNEGATIVE), premise=True)
        return self._substituted(state, goal, x, ONE / y, depth - 1)

    def _substituted(self, state: State, goal: Fact, x: Term, value: Term, depth: int) -> bool:
        """Restate the premises and the goal without x, which is known to equal `value`."""
        moved = [fact for fact in state.premises if x.value in fact.term.free]
        state.premises = [fact for fact in state.premises if fact not in moved]
        for fact in [*moved, goal]:
            needs = [
                need.term for need in map(domain, parts(fact.term)) if need and x.value in need.term.free
            ]
            for old in [*needs, fact.term]:  # the domains carry over first
                state.equate(old, new := substitute(old, {x: value}))
                state.note(old - (old - new))
            if fact is not goal and not state.algebra.form(new).num.is_zero():
                state.learn(Fact(new, fact.signs), premise=True)
        _bound(state)
        return self._through(state, goal, new, partial(self.prove, depth=depth))

    def _bisected(self, state: State, goal: Fact, depth: int) -> bool:
        names = sorted(goal.term.free)
        x = variable(names[state.notes.get("cuts", 0) % len(names)])
        state.notes["cuts"] = (cuts := state.notes.get("cuts", 0)) + 1
        middle = subdivision.middle(outer_box(state.premises).get(x, LINE))
        done = self._cases(
            state, goal, Fact(x - middle, NONNEGATIVE), partial(self.prove, goal=goal, depth=depth)
        )
        state.notes["cuts"] = cuts
        return done


def analyse(state: State, goal: Fact, algebra: Callable[[State, Fact], bool]) -> bool:
    """Search ever deeper, so that a short proof is found before a long dead end is explored."""
    if goal.term.symbolic or len(goal.term.free) > MAX_VARIABLES:
        return False
    _bound(state)
    for depth, cuts, budget in (3, 0, 100), (7, 0, 300), (8, 2, 300), (12, 5, 1500):
        if Analysis(algebra, cuts, budget).prove(state, goal, depth):
            return True
    return False

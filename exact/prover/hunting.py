"""Rational points at which one more fact holds than the hypotheses give: counterexamples, above all."""

import time
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from random import Random

import numpy as np
from flint import fmpq

from certificates.boxes import outer_box
from certificates.intervals import LINE, Box, enclose, exactly
from certificates.terms import NONZERO, NULL, Fact, Term, number, variable
from exact.prover.examples import Finder
from exact.prover.sampling import Floats, Points, evaluate, inside, sample, solved
from exact.prover.state import upright

Point = dict[str, Fraction]
STARTS, SHOTS, ROUNDS = 48, 12, 60


def _merit(wanted: Fact, points: Points) -> Floats:
    """How clearly the wanted fact holds, in units of the rounding error."""
    value, error = evaluate(wanted.term, points)
    with np.errstate(all="ignore"):
        merit = value / error
    merit = {NULL: -abs(merit), NONZERO: abs(merit)}.get(wanted.signs, merit)
    return np.nan_to_num(merit, nan=-np.inf, neginf=-np.inf)


def _climb(
    given: Sequence[Fact], wanted: Fact, points: Points, integers: frozenset[str], deadline: float
) -> list[Point]:
    """Local maxima of the merit, best first, from the best points and from some others."""
    merit, rng = _merit(wanted, points), np.random.default_rng(0)
    if not points or not len(merit):
        return []
    ranked = np.argsort(-merit)
    starts = np.concatenate([ranked[: STARTS // 3], rng.choice(ranked, 2 * STARTS // 3)])
    best, merit = {x: values[starts] for x, values in points.items()}, merit[starts]
    each, step = np.arange(len(starts)), np.full(len(starts), 0.3)
    for _ in range(ROUNDS):
        if merit.max() > 1e6 or time.monotonic() > deadline:
            break
        shots = {}
        for x, values in best.items():
            noise = rng.normal(size=(SHOTS, len(starts))) * 10 ** rng.uniform(-1.5, 0.5, (SHOTS, len(starts)))
            moved = (
                values + noise * step * (abs(values) + 1e-3 * (values == 0)) * (rng.random(noise.shape) < 0.8)
            ).ravel()
            shots[x] = np.round(moved) if x in integers else moved
        for fact in given:
            for x in sorted(fact.term.free - integers)[-1:] if fact.signs == NULL else ():
                shots[x] = evaluate(edge, shots)[0] if (edge := solved(fact, variable(x))) else shots[x]
        tried = np.where(inside(given, shots), _merit(wanted, shots), -np.inf).reshape(SHOTS, -1)
        pick = tried.argmax(axis=0)
        better = tried[pick, each] > merit
        best = {x: np.where(better, shots[x].reshape(SHOTS, -1)[pick, each], best[x]) for x in best}
        merit, step = np.maximum(merit, tried[pick, each]), np.where(better, step, step / 4)
    finite = [i for i in np.argsort(-merit) if all(np.isfinite(values[i]) for values in best.values())]
    return [{x: Fraction(float(values[i])) for x, values in best.items()} for i in finite]


def _rounded(point: Point) -> Iterator[Point]:
    """Ever closer points, the simplest first."""
    for size in 1, 4, 16, 100, 1000, 10**4, 10**6, 10**9:
        yield {x: v.limit_denominator(size) for x, v in point.items()}
        yield {x: Fraction(f"{float(v):.{len(str(size))}g}") for x, v in point.items()}
    yield point


def _landmarks(given: Sequence[Fact], names: Sequence[str]) -> Iterator[Point]:
    """Points on and extremely near the ends of each range, and far out, where floats see nothing."""
    rng, box = Random(0), outer_box(given)
    ends = {
        x: [Fraction(int(e.p), int(e.q)) for far, e in box.get(variable(x), LINE) if not far] for x in names
    }
    for trial in range(10**4):
        point: Point = {}
        for x in names:
            centre = rng.choice([*ends[x] * 3, Fraction(0), Fraction(1), Fraction(1, 2), *point.values()])
            power = rng.randint(-(reach := rng.choice([2, 6, 30, 300])), reach)
            point[x] = centre + rng.choice([0, 1, 1, -1][: 1 if trial < 10 else 4]) * Fraction(10) ** power
        yield point


def _box(point: Point) -> Box:
    return {variable(x): exactly(fmpq(v.numerator, v.denominator)) for x, v in point.items()}


def _value(term: Term, point: Point) -> fmpq | None:
    (below, low), (above, _) = enclose(term, _box(point), {})
    return None if below or above else low


def _plausible(facts: Sequence[Fact], point: Point) -> bool:
    box = _box(point)
    return all(enclose(term, box, {}).signs() & signs for term, signs in facts if signs != NULL)


def _polished(
    given: Sequence[Fact], wanted: Fact, point: Point, integers: frozenset[str], deadline: float
) -> Point:
    """Go on climbing in exact arithmetic, for a margin that is below the precision of floats."""
    if (height := _value(wanted.term, point)) is None:
        return point
    step = Fraction(1, 2**20)
    for _ in range(90):
        for x, side in product([x for x in point if x not in integers], (1, -1)):
            moved = {**point, x: point[x] + side * step * 2 ** int(abs(point[x])).bit_length()}
            if (new := _value(wanted.term, moved)) is not None and new > height and _plausible(given, moved):
                point, height = moved, new
                break
        else:
            step /= 4
        if height > 0 or time.monotonic() > deadline:
            break
    return point


def _candidates(
    given: Sequence[Fact],
    wanted: Fact,
    names: Sequence[str],
    integers: frozenset[str],
    deadline: float,
    thorough: bool,
) -> Iterator[Point]:
    """The cheapest first."""
    simple = product(map(Fraction, ["1", "2", "0", "1/2", "-1", "10"]), repeat=len(names))
    yield from (dict(zip(names, values)) for values in islice(simple, 40))
    peaks = _climb(given, wanted, sample(tuple(given), frozenset(names), integers, 4000), integers, deadline)
    yield from (near for peak in peaks[: STARTS if thorough else 8] for near in _rounded(peak))
    yield from islice(_landmarks(given, names), (1500 if thorough else 60) * len(names) or 1)
    for peak in peaks[::4] if thorough else peaks[:2]:
        yield _polished(given, wanted, peak, integers, deadline)


def hunt(
    given: Sequence[Fact],
    wanted: Fact,
    names: Sequence[str],
    integers: frozenset[str],
    deadline: float,
    thorough: bool,
) -> dict[Term, Term] | None:
    """A rational point where the checker finds that all the facts hold. They must have no symbols."""
    if time.monotonic() > deadline:
        return None
    wanted = upright(wanted)
    finder = Finder([([], [*given, wanted])], list(map(variable, names)), list(map(variable, integers)))
    determined = {max(f.term.free) for f in given if f.signs == NULL and f.term.free}
    for point in _candidates(given, wanted, names, integers, deadline, thorough):
        if time.monotonic() > deadline:
            return None
        if all(point[x].denominator == 1 for x in integers):
            if _plausible([f for f in (*given, wanted) if not f.term.free & determined], point):
                fixed = {variable(x): number(v) for x, v in point.items() if x not in determined}
                if (found := finder.find(fixed, deadline, 1)) is not None:
                    return found
    return finder.find({}, deadline, 60 if thorough else 3)

"""Random points of a domain, in floats. They steer the search, and settle nothing."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from certificates.boxes import outer_box
from certificates.intervals import LINE, End, Interval
from certificates.terms import NULL, ZERO, Fact, Signs, Term, derivative, parts, substitute, variable
from certificates.verdict import Rejected
from exact.prover.state import State

Floats = Any
Points = Mapping[str, Floats]
EPS = 2.0**-50


def count(points: Points) -> int:
    return len(next(iter(points.values()), [0]))


def _float(end: End) -> float:
    infinite, x = end
    return infinite * np.inf if infinite else float(x) if abs(x) < 10**300 else np.inf if x > 0 else -np.inf


def _apply(term: Term, args: list[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    (a, da), (b, db) = args[0], args[-1]
    match term.op:
        case "+" | "-":
            return (a + b if term.op == "+" else a - b), da + db
        case "*":
            return a * b, abs(a) * db + abs(b) * da + da * db
        case "/":
            return a / b, (da + abs(a / b) * db) / np.maximum(abs(b) - db, 0)
        case "^":
            base = a if term.args[1].value.q == 1 else np.where(a < -da, np.nan, abs(a))
            return base**b, abs((abs(a) + da) ** b - abs(a) ** b) + abs(base**b) * abs(b) * EPS
        case "exp":
            return np.exp(a), np.exp(a + da) * np.minimum(da, 1) + 1e-300
        case "log":
            return np.log(a), da / np.maximum(a - da, 0)
        case "ceil":
            return np.ceil(a), np.ceil(a + da) - np.ceil(a - da)
    return (np.minimum if term.op == "min" else np.maximum)(a, b), np.maximum(da, db)


def evaluate(term: Term, points: Points) -> tuple[Floats, Floats]:
    """A term's values, and a rough bound on their rounding errors."""
    known: dict[Term, tuple[Floats, Floats]] = {}
    with np.errstate(all="ignore"):
        for part in parts(term):
            if part.op == "var":
                known[part] = points[part.value], 0.0
                continue
            if part.args:
                value, error = _apply(part, [known[arg] for arg in part.args])
            else:
                value, error = np.float64(np.pi if part.op == "pi" else _float((0, part.value))), 0.0
            known[part] = value, error + abs(value) * EPS + (1e-320 if part.args else 0)
    size = count(points)
    return np.broadcast_to(known[term][0], size), np.broadcast_to(known[term][1], size)


def signs_at(term: Term, points: Points) -> Floats:
    """1 or -1 where the sign is clear, else 0."""
    value, error = evaluate(term, points)
    return (value > 4 * error).astype(int) - (value < -4 * error)


def seen(term: Term, points: Points) -> Signs:
    return Signs(np.unique(signs_at(term, points)).tolist()) - NULL


def _spread(side: Interval, rng: np.random.Generator, size: int) -> Floats:
    """Evenly, and at every scale around the ends and 0."""
    low, high = map(_float, side)
    scale = 10 ** np.where(rng.random(size) < 0.6, rng.uniform(-2, 2, size), rng.uniform(-7, 9, size))
    marks = [x for x in (low, high, 0.0) if np.isfinite(x) and low <= x <= high]
    mark = rng.choice(marks or [0.0], size)
    direction = np.where(mark == low, 1, np.where(mark == high, -1, rng.choice([-1, 1], size)))
    if not np.isfinite(high - low):
        return mark + direction * scale * np.maximum(1, abs(mark) * (rng.random(size) < 0.5))
    room = np.where(direction > 0, high - mark, mark - low)
    near = mark + direction * room * 10 ** rng.uniform(-7, 0, size)
    return np.where(rng.random(size) < 0.6, low + (high - low) * rng.random(size), near)


def solved(fact: Fact, x: Term) -> Term | None:
    """Where the fact's term vanishes, if its form is linear in x."""
    try:
        rate = derivative(fact.term, x)
    except Rejected:
        return None
    return None if x.value in rate.free or rate is ZERO else -substitute(fact.term, {x: ZERO}) / rate


def inside(facts: Sequence[Fact], points: Points) -> Floats:
    keep = np.ones(count(points), bool)
    for term, signs in facts:
        value, error = evaluate(term, points)
        keep &= abs(value) <= 1000 * error if signs == NULL else np.isin(np.sign(value), list(signs))
    return keep


@lru_cache(maxsize=256)
def sample(
    facts: tuple[Fact, ...], names: frozenset[str], integers: frozenset[str], size: int = 1500
) -> Points:
    """Points that seem to satisfy the facts. Some are moved onto, or near, each constraint's boundary."""
    rng, box = np.random.default_rng(0), outer_box(facts)
    names = names.union(*(fact.term.free for fact in facts))
    points = {name: _spread(box.get(variable(name), LINE), rng, size) for name in sorted(names)}
    points |= {name: np.round(points[name]) for name in names & integers}
    fixed: set[str] = set()
    for fact in sorted(facts, key=lambda fact: fact.signs == NULL):
        for name in sorted(fact.term.free - fixed - integers, reverse=True):
            if (len(fact.term.free) > 1 or fact.signs == NULL) and (edge := solved(fact, variable(name))):
                at = evaluate(edge, points)[0]
                if fact.signs == NULL:
                    points[name], fixed = at, fixed | {name}
                    break
                offset = rng.choice([-1, 1], size) * 10 ** rng.uniform(-5, 0.5, size)
                with np.errstate(all="ignore"):
                    points[name] = np.where(rng.random(size) < 0.2, at * (1 + offset), points[name])
    keep = inside(facts, points)
    return {name: values[keep] for name, values in points.items()}


def around(state: State, term: Term) -> Points:
    """Points of the domain on which the search is considering a term."""
    return sample(tuple(state.about(term)), term.free, state.integers)

"""The best value of each constant in a claims file: one that is proved, and one just past it that is refuted."""

import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from certificates.numbers import write
from exact.prover.claims import Library, load
from exact.prover.deciding import refuted
from exact.suite.afresh import afresh
from exact.suite.audit import Entry, dependents, value
from exact.suite.deduced import Deduction

# The search for a value that changes the verdict goes this many factors of 4 beyond the stated value's size.
REACH = 12


class Target(NamedTuple):
    label: str
    name: str
    claims: list[str]


def targets(library: Library) -> list[Target]:
    """A constant of the file is one target. So is each constant that a claim has to itself."""
    found = [Target(name, name, dependents(library, name)) for name in library.constants]
    own = [
        (name, c.id) for c in library.claims.values() for name in c.constants if name in dict(c.statement.let)
    ]
    own = [(name, c) for name, c in own if name not in library.constants and not library.claims[c].assumed]
    names = [name for name, _ in own]
    found += [
        Target(name if names.count(name) == 1 else f"{claim}.{name}", name, [claim]) for name, claim in own
    ]
    return [target for target in found if target.claims]


def _outwards(start: int, unit: int) -> Iterator[int]:
    """Grid points ever further from the start; first those between it and 0, where a constant may lose its sense."""
    yield from (int(Fraction(start, 4**k)) for k in range(1, REACH))
    for k in range(REACH):
        yield from (start + side * max(abs(start), unit) * 4**k for side in (1, -1))


def _edge(false: Callable[[int], bool], good: int, bad: int) -> tuple[int, int]:
    while abs(good - bad) > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if false(middle) else (middle, bad)
    return good, bad


def sharpen(path: Path, target: Target, precision: Fraction, seconds: float) -> Entry:
    """Bisect on multiples of the precision by counterexamples, which are cheap; then prove the value reached."""

    @cache
    def library(k: int) -> Library:
        return load([path], {target.name: write(k * precision)})

    @cache
    def falls(k: int) -> str | None:
        claims = [library(k).claims[name] for name in target.claims]
        plain = (claim for claim in claims if not claim.statement.symbols and not claim.assumed)
        return next(
            (c.id for c in plain if refuted(c, time.monotonic() + seconds / 10, thorough=False)), None
        )

    def settle(k: int) -> tuple[str, str]:
        deduction = Deduction(library(k), partial(afresh, seconds=seconds))
        statuses = [(deduction.finding(name).status, name) for name in target.claims]
        return next(
            (pair for pair in statuses if pair[0] not in ("proved", "cited")), ("proved", target.claims[0])
        )

    stated_library = load([path])
    home = next(
        c
        for c in map(stated_library.claims.__getitem__, target.claims)
        if target.name in dict(c.statement.let)
    )
    start = round((stated := value(home.statement, target.name, True)) / precision)
    other = next(
        (k for k in _outwards(start, int(1 / precision) or 1) if bool(falls(k)) != bool(falls(start))), None
    )
    entry = Entry(home.says, "neither", stated, None, None, None, None, target.claims)
    if other is None:
        return entry
    good, bad = (other, start) if falls(start) else (start, other)
    (good, bad), side, stride = _edge(lambda k: bool(falls(k)), good, bad), 1 if good > bad else -1, 1
    entry = entry._replace(
        better="smaller" if side > 0 else "larger", witnessed=bad * precision, witness_claim=falls(bad)
    )
    entry = entry._replace(stated=value(home.statement, target.name, side > 0))
    for _ in range(6):
        status, claim = settle(good)
        if status == "proved":
            return entry._replace(best=good * precision, best_claim=claim)
        if status == "refuted":
            entry = entry._replace(witnessed=good * precision, witness_claim=claim)
        good, stride = good + side * stride, stride * (2 if status == "refuted" else 10)
    return entry

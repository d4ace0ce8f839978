"""The best value of each constant in a claims file: one that is proved, and one just past it that is refuted."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from random import Random
from typing import NamedTuple

from certificates.numbers import write
from exact.prover.claims import Library, restate
from exact.prover.deciding import refuted
from exact.suite.audit import Entry, dependents, mentions, value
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
        (name, claim.id)
        for claim in library.claims.values()
        for name in claim.constants
        if mentions(claim, name) and name not in library.constants and not claim.assumed
    ]
    count = Counter(name for name, _ in own)
    found += [Target(name if count[name] == 1 else f"{claim}.{name}", name, [claim]) for name, claim in own]
    return [target for target in found if target.claims]


def _outwards(start: int, unit: int) -> Iterator[int]:
    """Grid points ever further from the start; first those between it and 0, where a constant may lose its sense."""
    yield from (int(Fraction(start, 4**k)) for k in range(1, REACH))
    for k in range(REACH):
        yield from (start + side * max(abs(start), unit) * 4**k for side in (1, -1))


def _edge(false: Callable[[int], bool], good: int, bad: int) -> tuple[int, int]:
    while abs(good - bad) > 1:
        near, far = sorted((good, bad), key=abs)
        excess = far.bit_length() - near.bit_length()
        middle = far >> excess // 2 if excess > 32 else (good + bad) // 2  # find the magnitude first
        good, bad = (good, middle) if false(middle) else (middle, bad)
    return good, bad


def _restated(library: Library, names: Sequence[str], values: Mapping[str, str]) -> Library:
    """The library, with these claims read again under other values of constants."""
    others = {name: library.claims[name] for name in library.claims.keys() - names}
    restated = replace(library, values=values, claims=others, written={})
    for name in names:
        restate(restated, library.written[name], library.claims[name].topic)
    restated.claims = {name: restated.claims[name] for name in library.claims}
    return restated


def sharpen(stated: Deduction, target: Target, precision: Fraction, seconds: float) -> Entry:
    """Bisect on multiples of the precision by counterexamples, which are cheap; then prove the value reached."""
    library, claims = stated.library, [stated.library.claims[name] for name in target.claims]
    plain = [claim.id for claim in claims if not claim.statement.symbols and not claim.assumed]
    Random(0).shuffle(plain)  # so that few are tighter than all before them, and need a bisection

    @cache
    def fails(name: str, k: int) -> bool:
        claim = _restated(library, [name], {target.name: write(k * precision)}).claims[name]
        return bool(refuted(claim, time.monotonic() + seconds / 10, thorough=False))

    def falls(k: int) -> bool:
        return any(fails(name, k) for name in plain)

    def settle(k: int) -> tuple[str, str]:
        restated = _restated(library, target.claims, {target.name: write(k * precision)})
        deduction = stated.varied(restated, target.claims, stated.source)
        statuses = ((deduction.finding(name).status, name) for name in target.claims)
        return next((s for s in statuses if s[0] not in ("proved", "cited")), ("proved", target.claims[0]))

    home = next(claim for claim in claims if mentions(claim, target.name))
    entry = Entry(
        home.says, "neither", value(home.statement, target.name, True), None, None, None, None, target.claims
    )
    start = round(entry.stated / precision)
    other = next((k for k in _outwards(start, int(1 / precision) or 1) if falls(k) != falls(start)), None)
    if other is None:
        exact = entry.stated == value(home.statement, target.name, False)
        stands = exact and all(stated.report(name).passed for name in target.claims)
        return entry._replace(best=entry.stated, best_claim=home.id) if stands else entry
    safe, good = (other, start) if falls(start) else (start, other)
    side, stride = 1 if safe > good else -1, 1
    for name in plain:
        if fails(name, good):
            good, bad = _edge(partial(fails, name), safe, good)
            entry = entry._replace(witnessed=bad * precision, witness_claim=name)
    better = "smaller" if side > 0 else "larger"
    entry = entry._replace(better=better, stated=value(home.statement, target.name, side > 0))
    for _ in range(6):
        status, claim = settle(good)
        if status == "proved":
            return entry._replace(best=good * precision, best_claim=claim)
        if status == "refuted":
            entry = entry._replace(witnessed=good * precision, witness_claim=claim)
        good, stride = good + side * stride, stride * (2 if status == "refuted" else 10)
    return entry

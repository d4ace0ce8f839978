"""Each constant as stated, as proved and as refuted; and whether the proofs survive other values."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from certificates.expressions import term
from certificates.intervals import enclose
from certificates.numbers import write
from certificates.points import at
from certificates.statements import Statement, instance
from exact.files import suggestion
from exact.prover.claims import Claim, Library, own_claims
from exact.suite.claims import Finding
from exact.suite.deduced import Certificate, Deduction, stored

DIGITS = 7


class Entry(NamedTuple):
    """`best` is proved. `witnessed` is refuted, so the truly best value lies between the two."""

    says: str
    better: str
    stated: Fraction
    best: Fraction | None
    best_claim: str | None
    witnessed: Fraction | None
    witness_claim: str | None
    dependents: list[str]


def value(statement: Statement, name: str, upward: bool) -> Fraction:
    """A constant's value: exact if it is rational, else rounded in the given direction."""
    closed = at({}).value(term(name, instance(statement).scope))
    ends = enclose(closed, {}, {})
    if any(infinite for infinite, _ in ends):
        raise ValueError(f"the constant {name} is too large, or too near a pole, to be written as a rational")
    x = Fraction(int(ends[upward][1].p), int(ends[upward][1].q))
    if closed.op == "num":
        return x
    unit = Fraction(10) ** (len(write(abs(x.numerator))) - len(write(x.denominator)) - DIGITS)
    return unit * (ceil if upward else floor)(x / unit)


def current(library: Library) -> Statement:
    """A statement that holds nothing but the constants."""
    let = [(name, library.values.get(name, constant.stated)) for name, constant in library.constants.items()]
    return Statement("constants", [], [], {}, let, [], [])


def mentions(claim: Claim, name: str) -> bool:
    return name in dict(claim.statement.let)


def dependents(library: Library, name: str) -> list[str]:
    found: dict[str, None] = {}
    for claim in library.claims.values():
        direct = mentions(claim, name) and name not in claim.constants
        if not claim.expect_refuted and (direct or any(lemma in found for lemma in claim.depends)):
            found[claim.id] = None
    return list(found)


def _evidence(deduction: Deduction, name: str, status: str, upward: bool) -> Iterator[tuple[Fraction, str]]:
    for claim in deduction.library.claims.values():
        about = not claim.assumed and next(iter(claim.constants), None) == name and mentions(claim, name)
        if about and deduction.finding(claim.id).status == status:
            yield value(claim.statement, name, upward), claim.id


def entries(deduction: Deduction) -> dict[str, Entry]:
    table, library = {}, deduction.library
    for name, (_, says, _, better) in library.constants.items():
        small, users = better == "smaller", dependents(library, name)
        stated = value(current(library), name, small)
        proved = list(_evidence(deduction, name, "proved", small))
        if users and all(deduction.report(claim).passed for claim in users):
            proved.append((stated, users[0]))
        best = (min if small else max)(proved, default=(None, None))
        witnessed = (max if small else min)(
            _evidence(deduction, name, "refuted", not small), default=(None, None)
        )
        table[name] = Entry(says, better, stated, best[0], best[1], witnessed[0], witnessed[1], users)
    return table


def changed(deduction: Deduction, values: Mapping[str, str], seconds: float) -> tuple[Deduction, list[str]]:
    """The claims under other values of constants, and those among them that this affects."""
    stated = deduction.library
    for name in values:
        if name not in stated.constants:
            raise ValueError(f"--set: unknown constant {name!r:.40}; {suggestion(name, stated.constants)}")
    library = own_claims(values) if values else stated

    def source(claim: Claim) -> Certificate | Finding:
        from exact.suite.afresh import afresh

        same = claim == stated.claims[claim.id] and not any(mentions(claim, name) for name in values)
        return stored(claim) if same else afresh(claim, seconds)

    affected = {claim for name in values for claim in dependents(library, name)}
    return deduction.varied(library, affected, source), [name for name in library.claims if name in affected]

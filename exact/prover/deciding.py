"""Decide a claim within a time limit: a proof, a counterexample, or the reason why there is neither."""

import time
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from certificates import Rejected, check
from certificates.deduction import Proof, inhabited, lemmas, opened
from certificates.numbers import read
from certificates.refutations import Refutation
from certificates.statements import Instance, instance
from certificates.terms import ANY, Fact, domain, parts
from exact.prover.claims import Claim
from exact.prover.hunting import hunt
from exact.prover.printing import spell
from exact.prover.proving import Contradictory, Stuck, example, find_proof

TRIED = "Tried: products of the hypotheses, factoring, derivatives, subdivision, and a search for a counterexample."


class Verdict(NamedTuple):
    """`values` is where the claim fails, is undefined, or does not follow from its lemmas."""

    status: Literal["proved", "refuted", "undecided"]
    reason: str = ""
    certificate: Proof | Refutation | None = None
    values: dict[str, str] | None = None

    @property
    def point(self) -> dict[str, Fraction] | None:
        """The counterexample, if it is a rational point."""
        with suppress(Rejected):
            return None if self.values is None else {x: read(text) for x, text in self.values.items()}
        return None


def _point(
    claim: Claim, given: list[Fact], wanted: Fact, deadline: float, thorough: bool
) -> dict[str, str] | None:
    statement = claim.statement
    with suppress(Rejected):  # a point may be past a limit of the checker
        found = hunt(given, wanted, statement.names, frozenset(statement.integers), deadline, thorough)
        return None if found is None else {spell(x): spell(value) for x, value in found.items()}
    return None


def _holes(own: Instance) -> Iterator[tuple[list[Fact], Fact, str]]:
    """Each way to be undefined: the hypotheses that must hold, the fact that goes with them, the part at fault."""
    for part in parts(*(fact.term for fact in own.given + own.show)):
        if (
            (need := domain(part))
            and need.signs != ANY
            and not (need.term.op == "num" and need.term.value > 0)
        ):
            yield [fact for fact in own.given if part not in parts(fact.term)], need.negated(), spell(part)


def undefined(claim: Claim, deadline: float, thorough: bool) -> Verdict | None:
    for given, hole, part in _holes(instance(claim.statement)):
        if (point := _point(claim, given, hole, deadline, thorough)) is not None:
            return Verdict("undecided", f"{part:.200} is undefined at a point of the domain", values=point)
    return None


def refuted(claim: Claim, deadline: float, thorough: bool) -> Verdict | None:
    own = instance(claim.statement)
    for fact in own.show:
        point = example(claim, deadline, [fact.negated()], hinted_only=True) if claim.example else None
        if point is None:
            point = _point(claim, own.given, fact.negated(), deadline, thorough)
        if point is not None:
            check(certificate := Refutation(claim.statement, point, None))
            return Verdict("refuted", "a point", certificate, point)
    return None


def _gap(claim: Claim, deadline: float) -> Verdict | None:
    """Values of symbols that no real instance has refute nothing, but they do show that no proof exists."""
    own = opened(claim.statement, claim.uses)
    for fact in own.show:
        point = example(claim, deadline, [fact.negated()])
        if point and inhabited(own, lemmas(claim.statement, own, claim.uses), point).holds(fact.negated()):
            return Verdict(
                "undecided", "it does not follow: its lemmas hold here, and it fails", values=point
            )
    return None


def decide(claim: Claim, seconds: float) -> Verdict:
    start, own = time.monotonic(), instance(claim.statement)
    plain = not any(fact.term.symbolic for fact in own.given + own.show)

    def by(share: float) -> float:
        return start + share * seconds

    if plain and (found := refuted(claim, by(0.1), thorough=False)):
        return undefined(claim, by(0.2), thorough=False) or found
    try:
        return Verdict("proved", certificate=find_proof(claim, by(0.75)))
    except Contradictory as contradiction:
        return Verdict("undecided", str(contradiction))
    except (Stuck, Rejected) as stuck:
        failure = Verdict("undecided", f"{stuck}. {TRIED}")
    if not plain:
        return _gap(claim, by(1)) or failure
    return (
        undefined(claim, by(0.8), thorough=False)
        or refuted(claim, by(1), thorough=True)
        or undefined(claim, by(1), thorough=True)
        or failure
    )

"""Search for a claim's certificate: a counterexample if one is near at hand, else a proof."""

import time
from contextlib import suppress

from certificates.deduction import inhabited, lemmas, opened
from exact.prover.claims import Claim
from exact.prover.proving import Stuck, example, find_proof, find_refutation
from exact.suite.claims import Finding
from exact.suite.counterexamples import refute_by_game
from exact.suite.deduced import Certificate


def afresh(claim: Claim, seconds: float) -> Certificate | Finding:
    if refutation := refute_by_game(claim.statement):
        return refutation
    if not claim.statement.symbols:
        with suppress(Stuck):
            return find_refutation(
                claim, time.monotonic() + (seconds if claim.expect_refuted else seconds / 50)
            )
    try:
        return find_proof(claim, time.monotonic() + seconds)
    except Stuck as stuck:
        reason = str(stuck)
    # Values of symbols that no real instance has refute nothing, but they do show that no proof exists.
    own = opened(claim.statement, claim.uses)
    for fact in own.show if claim.statement.symbols else ():
        if point := example(claim, time.monotonic() + seconds / 2, [fact.negated()]):
            if inhabited(own, lemmas(claim.statement, own, claim.uses), point).holds(fact.negated()):
                return Finding(
                    "undecided", "it does not follow: its lemmas hold here, and it fails", witness=point
                )
    return Finding("undecided", reason)

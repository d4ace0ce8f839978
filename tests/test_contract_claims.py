from fractions import Fraction

import pytest

from exact.contracts import best_contract
from exact.contracts.families import needle
from exact.suite import contracts
from exact.suite.claims import Claim, run
from exact.suite.contracts import CORNER, SPIKE, STEP, Fault, Instance

EQUAL_WELFARE = {**STEP, "rewards": [0, "1/3"]}
FAULTS = {
    "contract-lipschitz": contracts.jump,
    "contract-slack": contracts.beyond_slack,
    "contract-boundaries": contracts.many_boundaries,
    "contract-counts": contracts.counts_differ,
    "contract-endpoint": contracts.endpoints_miss,
    "contract-midpoint": contracts.hidden_switch,
}


@pytest.mark.parametrize("claim", contracts.CLAIMS, ids=lambda claim: claim.id)
def test_claim_passes_and_its_witness_refutes_it_again(claim: Claim) -> None:
    report = run(claim)
    assert report.passed
    if claim.control:
        instance = dict(report.finding.witness)
        ties = instance.pop("ties")
        assert FAULTS[claim.id](best_contract(instance, ties)) == report.finding.covered


@pytest.mark.parametrize(
    ("fault", "instance"),
    [
        (contracts.jump, EQUAL_WELFARE),
        (contracts.beyond_slack, STEP),
        (contracts.many_boundaries, SPIKE),
        (contracts.many_boundaries, {**CORNER, "box": [[0, 1], [0, "1/4"]]}),
        (contracts.counts_differ, CORNER),
        (contracts.endpoints_miss, STEP),
        (contracts.hidden_switch, STEP),
        (contracts.hidden_switch, {**STEP, "box": [["1/2", 1]]}),
    ],
)
def test_no_refutation_where_the_statement_holds(fault: Fault, instance: Instance) -> None:
    assert contracts.examine(fault, instance).status == "checked"


def test_another_needle_is_told_apart() -> None:
    a, e = Fraction(1, 4), Fraction(1, 8)
    assert contracts.is_needle(a, e, best_contract(needle(a, e)))
    assert not contracts.is_needle(a, e, best_contract(needle(a, 2 * e)))
    assert not contracts.is_needle(a, e, best_contract(needle(a, e), "lowest-index"))

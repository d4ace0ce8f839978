"""Faces, classifications and contracts: true ones pass, and each condition on them is needed."""

import json
from fractions import Fraction as F
from itertools import combinations, compress, product
from random import Random

import pytest
import test_contracts
import test_monitoring
from forging import edited, q, verdict
from test_format import DOCUMENTS

from certificates import Rejected, check, dumps
from certificates.cones import Face, face
from certificates.monitoring import Rules
from certificates.numbers import Vector
from exact.contracts import best_contract
from exact.monitoring import classify

# The scale s, then x >= 0, s - x >= 0, y >= 0, -y >= 0 and x - 2s >= 0 (which the others contradict).
FORMS = [[1, 0, 0], [0, 1, 0], [1, -1, 0], [0, 0, 1], [0, 0, -1], [-2, 1, 0]]
FLAT = [(3, 1), (4, 1)]


@pytest.mark.parametrize(
    ("forms", "equal", "point", "weights", "outcome"),
    [
        (3, [], [2, 1, 5], [], (2, [])),
        (5, [], [2, 1, 0], FLAT, (1, [3, 4])),
        (5, [1], [1, 0, 0], FLAT, (0, [1, 3, 4])),
        (5, [3, 4], [2, 1, 0], [(3, -1), (4, -1)], (1, [3, 4])),
        (6, [], None, [(0, F(1, 2)), (2, F(1, 2)), (5, F(1, 2))], (-1, [])),
        (3, [1, 2], None, [(0, 1), (1, -1), (2, -1)], (-1, [])),
        (3, [1], None, [(0, 1), (1, -1), (2, -1)], "not positive"),
        (3, [], None, [(0, 0)], "not positive"),
        (5, [], [2, 1, 0], [(3, 1), (-1, 1)], "on no constraint"),
        (5, [], [2, 1, 0], [(3, 1), (5, 1)], "on no constraint"),
        (5, [], [2, 1, 0], [(3, 1), (6, 1)], "on no constraint"),
        (3, [], None, [(0, 1)], "do not cancel"),
        (6, [], [2, 1, 0], [(0, 1), (2, 1), (5, 1)], "empty face has a point"),
        (3, [], None, [], "no point"),
        (3, [], [2, 1], [], "wrong length"),
        (3, [], [2, 1, 0, 0], [], "wrong length"),
        (3, [], [1, 2, 0], [], "not on its face"),
        (3, [1, 2], [0, 0, 0], [], "not on its face"),
        (3, [1], [2, 1, 0], [], "not on its face"),
        (3, [], [1, 0, 0], [], "edge of its face"),
    ],
)
def test_faces(forms, equal, point, weights, outcome):
    arguments = FORMS[:forms], equal, Face(point and Vector(point, 1), weights)
    if isinstance(outcome, str):
        with pytest.raises(Rejected, match=outcome):
            face(*arguments)
    else:
        assert face(*arguments) == outcome


def classified(*game):
    (result := classify(*game)).overlap()
    return result.certificate


# These are the seeds whose answers test_monitoring.py and test_contracts.py compare with brute force.
TRUE = [classified(*test_monitoring.random_game(Random(seed))) for seed in range(150)]
TRUE += [best_contract(test_contracts.random_instance(Random(seed)), ties).certificate
         for seed in range(60) for ties in ("principal", "lowest-index")]  # fmt: skip


@pytest.mark.parametrize("part", [slice(0, 20), slice(20, 150), slice(150, 170), slice(170, None)], ids=str)
def test_true_answers_pass(part):
    for certificate in TRUE[part]:
        check(certificate)


def monitoring(loss, feedback):
    return json.loads(dumps(classified(q(loss), q(feedback))))


SPAM, JUMP = DOCUMENTS["monitoring"], DOCUMENTS["contract"]
DARK = monitoring("0 1; 1 0", "a a; a a")
# Only the dominated action 2 sees anything.
COSTLY = monitoring("0 1; 1 0; 1 1", "a a; a a; a b")
# Each two of the first three cells meet, and action 3 takes the centre.
RING = monitoring("0 3 3; 3 0 3; 3 3 0; 5/3 5/3 5/3", "a b c; a b c; a b c; a b c")
SHORT = monitoring("1 0 0; 0 1 0", "a b c; a a a")
STAR = monitoring("0 1 1; 1 0 1; 1 1 0", "a b c; a b c; a b c")


def test_what_accepted_answers_establish():
    assert verdict(SPAM) == (
        "accepted: The partial-monitoring game with 3 actions and 2 outcomes is easy. It has 3 Pareto-optimal "
        "actions and 2 pairs of neighbours. V_loc is 1/2. K_loc is 2."
    )
    assert verdict(DARK, {"overlap.conflicts": None}).endswith("pairs of neighbours. K_loc is at least 2.")
    assert verdict(COSTLY, {"overlap": None}).endswith(
        "is hard. It has 2 Pareto-optimal actions and 1 pairs of neighbours."
    )
    said = (
        "accepted: With 2 actions and {} ties, payments stay in [0, 1] and 2 actions are played. "
        "The principal's utility has the supremum 1/2, which is {}."
    )
    assert verdict(JUMP) == said.format("principal", "attained")
    unattained = {"instance.ties": "lowest-index", "answer.attained": False}
    assert verdict(JUMP, unattained) == said.format("lowest-index", "not attained")


def resized(document, *places):
    """With the last item of a list left out, and with it repeated."""
    for place in places:
        items = document
        for key in place.split("."):
            items = items[int(key) if key.isdigit() else key]
        yield from ({place: items[:-1]}, {place: items + items[-1:]})


def cases(document, reason, *changes):
    return [(document, change, reason) for change in changes]


NONE, BOTH = SPAM["sights"][0]["estimator"]
SHIFTED = [{"action": 0, "values": {"none": "-1/3"}}, {"action": 2, "values": {"ham": "0", "spam": "1"}}]
MONITORING = [
    *cases(SPAM, "differ in shape", *resized(SPAM, "game.loss", "game.feedback", "game.loss.1", "game.feedback.1")),
    *cases(SPAM, "differ in shape", {"game.loss": []}, {"game.feedback": []},
           {"game": {"loss": [[]], "feedback": [[]]}}),
    *(case for part in ("cell", "face", "sight") for case in cases(SPAM, f"one {part}", *resized(SPAM, f"{part}s"))),
    *cases(SPAM, "another value", {"answer.kind": "hard"}, {"answer.kind": "a"}, {"answer.V_loc": "1"}),
    *cases(SPAM, "wrong signals", *({"sights.0.estimator.1.action": c} for c in (-1, 3, 4))),
    *cases(SPAM, "wrong signals", *({"sights.0.estimator.1.values": v} for v in (
        {"ham": "0"}, BOTH["values"] | {"x": "0"}))),
    *cases(SPAM, "repeats", {"sights.0.estimator": [NONE, BOTH, NONE | {"values": {"none": "0"}}]}),
    *cases(SPAM, "biased", *({"sights.0.estimator.1.values.spam": x} for x in "01")),
    *cases(SPAM, "least norm", {"sights.0.estimator": SHIFTED}, {"sights.0.dual": None}),
    *cases(SPAM, "least norm", *resized(SPAM, "sights.0.dual")),
    *cases(SPAM, "least norm", {"sights.0.estimator": SHIFTED, "sights.0.dual": q("0 0")}),
    *cases(SPAM, "no direction", {"sights.0.estimator": None}),
    *cases(SPAM, "can see", {"sights.0.estimator": None, "sights.0.blind": q("1 -1")}),
    *cases(DARK, "no direction", {"sights.0.blind": q("0 0")}, *resized(DARK, "sights.0.blind")),
    *cases(DARK, "accepted", *({"sights.0.blind": q(x)} for x in ("1 -1", "-1 1"))),
    *cases(DARK, "can see", {"game.feedback.1": q("a b")}),
    *cases(COSTLY, "action 2 can see", {"sights.0.estimator": None}),
    *cases(monitoring("0 1 0; 1 0 0", "a a b; a a b"), "can see", {"sights.0.blind": q("1 -1 1")}),
    *cases(SPAM, "not a distribution", *({"overlap.point": q(x)} for x in ("0 0", "2 -1", "2", "2 1 0"))),
    *cases(SPAM, "not in", *({"overlap.cells": k} for k in (1, 3))),
    *cases(SPAM, "accepted", {"overlap": {"cells": 1, "point": q("1 0"), "conflicts": None}}),
    *cases(SPAM, "may have a point in common", {"overlap": {"cells": 1, "point": q("1 0"), "conflicts": []}}),
    *cases(SPAM, "left over", {"overlap.conflicts": [[]]}),
    *cases(STAR, "stops at [0, 1, 2]", {"overlap": {"cells": 2, "point": q("1 1 0"), "conflicts": []}}),
    *cases(STAR, "in common", {"overlap": {"cells": 2, "point": q("1 1 0"), "conflicts": [[]]}}),
    *cases(STAR, "may meet", {"overlap": {"cells": 2, "point": q("1 1 0"), "conflicts": [[[1, "1"], [1, "-1"]]]}}),
    *cases(RING, "accepted", {}),
    *cases(RING, "do not cancel", {"overlap.conflicts": [[[0, "1"]]]}),
    *cases(monitoring("0 1; 0 1", "a a; a a"), "V_loc is 0.", {"sights.0.estimator": []}),
    *cases(monitoring("1 0; 0 0; 0 1", "a b; a b; a b"), "accepted", {}),
    *cases(SHORT, "accepted", {"sights.0.dual": q("1 -1 0")}),
    *cases(SHORT, "least norm", {"sights.0.dual": q("1 -1")}),
]  # fmt: skip


def empty(weights):
    return {"point": None, "weights": [[k, str(y)] for k, y in weights.items()]}


PEAK = {"point": q("3 1 4"), "weights": []}
CONTRACTS = [
    *cases(JUMP, "sizes", *resized(JUMP, *(f"instance.{key}" for key in JUMP["instance"] if key != "ties"))),
    *cases(JUMP, "sizes", *resized(JUMP, "instance.distributions.1"), {"instance.ties": "agent"}),
    *cases(JUMP, "sizes", {"instance.costs": [], "instance.distributions": []}),
    *cases(JUMP, "rows of A and G", *resized(JUMP, "instance.A.1", "instance.G.0")),
    *cases(JUMP, "rows of A and G", {"instance.A": [[], []], "instance.G": [[], []]}),
    *cases(JUMP, "rows of A and G", {f"instance.{key}": [] for key in ("rewards", "A", "b")} | {
        "instance.distributions": [[], []]}),
    *cases(JUMP, "distribution 1 is not", *({"instance.distributions.1": q(x)} for x in ("0 0", "1 1", "-1 2"))),
    *cases(JUMP, "two bounds", *resized(JUMP, "payments")),
    *cases(JUMP, "outcome 1 may leave", {"instance.h.1": "2"}, {"instance.h.0": "1"}, {"payments.2": []}),
    *(case for part in ("cell", "wall", "peak") for case in cases(JUMP, f"one {part}", *resized(JUMP, f"{part}s"))),
    *cases(JUMP, "range of contracts is empty", {
        "instance.G": q("-1; 1; 0"), "instance.h": q("0 1 -1"), "domain": empty({0: 1, 3: 1})}),
    *cases(JUMP, "action 1 gives the principal more", {
        "answer.optimal_value": "1/8", "peaks": [empty({0: 1, 3: 8, 5: 1}), PEAK]}),
    *cases(JUMP, "comes near", {"answer.optimal_value": "1", "peaks": [
        empty({0: 1, 3: 1, 5: 1}), empty({0: 1, 3: 2, 5: 1})]}),
    *cases(JUMP, "another value of attained", {"answer.attained": False}, {"instance.ties": "lowest-index"}),
]  # fmt: skip


@pytest.mark.parametrize(("document", "changes", "reason"), MONITORING + CONTRACTS)
def test_conditions(document, changes, reason):
    assert reason in verdict(edited(document, changes))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_search_for_k_loc_meets_every_clique(count):
    game, answer = TRUE[0][:2]
    for present in product((0, 1), repeat=6):
        edges = list(compress(combinations(range(4), 2), present))
        graph, asked = answer._replace(pareto=[0, 1, 2, 3], weak_neighbours=edges), []
        if any({*combinations(group, 2)} <= {*edges} for group in combinations(range(4), count + 1)):
            with pytest.raises(Rejected, match="in common"):
                Rules(game).at_most(count, graph, asked.append)
        else:
            Rules(game).at_most(count, graph, asked.append)
            assert not asked or count == 3


def test_conflicts_are_read_in_order():
    """A fifth action takes the centre, so the four others meet two at a time only."""
    loss = [[3 * (a != e) for e in range(4)] for a in range(4)] + [["5/3"] * 4]
    certificate = classified(loss, [list("abcd")] * 5)
    count, _, conflicts = certificate.overlap
    assert count == 3 and len([*filter(None, conflicts)]) > 1
    with pytest.raises(Rejected):
        check(certificate._replace(overlap=certificate.overlap._replace(conflicts=conflicts[::-1])))

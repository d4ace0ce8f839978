"""Certificates changed at random are rejected with a reason, or else an oracle finds them still true.

`python tests/test_forgeries.py COUNT` runs longer, and prints the tally.
"""

import json
import operator
import re
import sys
from collections import Counter
from fractions import Fraction as F
from functools import cache, reduce
from random import Random

import oracle
import pytest
import test_contracts
import test_monitoring
from forging import mutated
from reference import value

from certificates import Rejected, check, dumps, loads
from exact import Game, bargain, linprog, maximin, prove, relaxed_policy
from exact.contracts import best_contract
from exact.monitoring import classify


def numbers(data):
    if isinstance(data, list):
        return list(map(numbers, data))
    return None if data is None else F(data)


def table(rng, m, n):
    return [[F(rng.randint(-3, 3), rng.choice([1, 1, 2])) for _ in range(n)] for _ in range(m)]


def game(rng):
    shape = rng.randint(1, 3), rng.randint(1, 2)
    return Game(table(rng, *shape), table(rng, *shape))


def program(rng):
    n, equations = rng.randint(1, 3), rng.randint(0, 1)
    bounds = [rng.choice([(0, None), (None, None), (-1, 2)]) for _ in range(n)]
    A_eq, b_eq = table(rng, equations, n), table(rng, 1, equations)[0]
    return linprog(table(rng, 1, n)[0], table(rng, 2, n), table(rng, 1, 2)[0], A_eq, b_eq, bounds)


def monitoring(rng):
    (result := classify(*test_monitoring.random_game(rng))).overlap()
    return result


INEQUALITIES = {
    True: [("x^2 + 4 >= 4*x", "x > 1"), ("log(x) <= x - 1", "x > 0"), ("exp(x) < 3", "0 <= x <= 1"),
           ("sqrt(x + 1) <= 1 + x/2", "x >= 0"), ("max(x, 2 - x) >= 1", "x < 5"), ("x*log(x) >= x - 1", "x > 0")],
    False: [("log(x) < x - 1", "x > 0"), ("exp(x) <= 1 + 2*x", "0 <= x <= 2"), ("1/x <= 3", "x > 1/4")],
}  # fmt: skip
decided = cache(prove)


def true_linprog(d):
    problem = {key: numbers(part) for key, part in d["problem"].items()}
    assert oracle.linprog(**problem) == (d["status"], numbers(d["fun"]))
    if d["x"] is not None:
        (at_most, equal), x = oracle.constraints(**problem), numbers(d["x"])
        assert all(oracle.dot(r, x) <= b for r, b in at_most) and all(oracle.dot(r, x) == b for r, b in equal)
        assert d["fun"] is None or oracle.dot(problem["c"], x) == F(d["fun"])


def true_maximin(d):
    A, v, x, y = (numbers(d[key]) for key in ("A", "value", "strategy", "punishment"))
    assert oracle.is_distribution(x) and oracle.is_distribution(y) and v == oracle.maximin(A)
    assert min(oracle.dot(x, column) for column in zip(*A)) == v == max(oracle.dot(y, row) for row in A)


def true_policy(A, B, d):
    assert oracle.is_distribution(oracle.flat(d["policy"]))
    assert list(oracle.payoff(A, B, d["policy"])) == numbers(d["payoff"])


def true_bargain(d):
    s, z, point = oracle.bargain(A := numbers(d["A"]), B := numbers(d["B"]))
    assert [list(s), z, list(point)] == numbers([d["maximin"], d["advantage"], d["payoff"]])
    true_policy(A, B, d)


def true_relaxed(d):
    true_bargain(d["bargain"])
    problem, w = (
        numbers([d["bargain"]["A"], d["bargain"]["B"], d["eta"], d["relaxation"]]),
        numbers(d["payoff"]),
    )
    true_policy(*problem[:2], d)
    assert sum(w) == oracle.relaxed_total(*problem) and all(
        map(operator.ge, w, oracle.relaxed_floors(*problem))
    )


def true_monitoring(d):
    certificate = loads(json.dumps(d))
    answer, K_loc = test_monitoring.brute_force(*certificate.game)
    assert certificate.answer == answer
    if overlap := certificate.overlap:
        assert overlap.cells <= K_loc if overlap.conflicts is None else overlap.cells == K_loc


def true_contract(d):
    certificate = loads(json.dumps(d))
    test_contracts.BruteForce(certificate.instance).confirm(certificate.answer)


def holds(texts, x):
    """None where a side is undefined."""
    verdicts = []
    for text in texts:
        words = re.split(r"(<=|>=|<|>)", text)
        sides = [value(side.strip(), x=x) for side in words[::2]]
        if None in sides:
            return None
        for a, op, b in zip(sides, words[1::2], sides[1:]):
            verdicts.append("=" in op if abs(a - b) < 1e-60 else (a < b) == ("<" in op))
    return all(verdicts)


def true_proof(d):
    """By sampling, so this oracle can miss a false statement; it cannot blame a true one."""
    for x in [*(F(k, 4) for k in range(-12, 25)), F(1, 1000), F(30)]:
        assert not holds(d["statement"]["given"], x) or holds(d["statement"]["show"], x)


def true_refutation(d):
    x = reduce(operator.truediv, map(F, d["point"]["x"].split("/")))
    assert holds(d["statement"]["given"], x) and holds(d["statement"]["show"], x) is False


KINDS = {
    "linprog": (program, true_linprog),
    "maximin": (lambda rng: maximin(game(rng).A), true_maximin),
    "bargain": (lambda rng: bargain(game(rng)), true_bargain),
    "relaxed": (lambda rng: relaxed_policy(game(rng), F(1, rng.randint(2, 40))), true_relaxed),
    "monitoring": (monitoring, true_monitoring),
    "contract": (
        lambda rng: best_contract(
            test_contracts.random_instance(rng, 1), rng.choice(["principal", "lowest-index"])
        ),
        true_contract,
    ),
    "proof": (lambda rng: decided(*rng.choice(INEQUALITIES[True])), true_proof),
    "refutation": (lambda rng: decided(*rng.choice(INEQUALITIES[False])), true_refutation),
}


def forge(kind, count, rng):
    make, confirm = KINDS[kind]
    tally, donor = Counter(), None
    while tally.total() < count:
        document = json.loads(dumps(make(rng).certificate))
        confirm(document)
        for _ in range(100):
            if donor and rng.random() < 0.05:  # a whole field from another problem
                changed = document | {(key := rng.choice(list(document)[3:])): donor[key]}
            else:
                changed = mutated(document, rng)
            if json.dumps(changed) == json.dumps(document):
                continue
            try:
                check(loads(json.dumps(changed)))
            except Rejected as reason:
                assert str(reason)
                tally["rejected"] += 1
            else:
                confirm(changed)
                tally["still true"] += 1
        donor = document
    return tally


@pytest.mark.parametrize("kind", KINDS)
def test_forgeries(kind):
    tally = forge(kind, 1500, Random(0))
    assert tally["rejected"] > 900 and tally["still true"] > 10


if __name__ == "__main__":
    for name in sys.argv[2:] or KINDS:
        print(name, dict(forge(name, int(sys.argv[1]), Random(1))), flush=True)

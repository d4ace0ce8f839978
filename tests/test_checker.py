"""The checker accepts what the solvers write, and refuses each way of being wrong."""

import json
import subprocess
import sys
from fractions import Fraction as F
from operator import add, mul, sub
from pathlib import Path

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certificates
from certificates import Malformed, Rejected, batches, check, dumps, loads
from certificates.lanes import lanes
from certificates.lengths import bits, lengths
from certificates.numbers import Vector
from exact import Game, bargain, linprog, maximin, relaxed_policy
from exact.games.batch_search import search

MIXED = Game([["4/5", "1/10"], ["9/5", "3/10"]], [["4/5", "9/5"], [0, "3/10"]])
NULL = Game([["1/2"] * 2] * 2, [[1, "1/2"], ["1/2", "1/2"]])
RESULTS = {
    "maximin": maximin([[2, 0, 3], [0, 1, 3]]),
    "bargain": bargain(MIXED),
    "null": bargain(NULL),
    "relaxed": relaxed_policy(MIXED, "1/100"),
    "optimal": linprog([-1, 4], [[-3, 1], [1, 2]], [6, 4], bounds=[(None, None), (-3, None)]),
    "infeasible": linprog([1, 0], A_eq=[[1, 1], [1, 2]], b_eq=[1, 0], bounds=(0, 1)),
    "unbounded": linprog([-1, -2], [[1, 1]], [5], bounds=(None, None)),
}


def edited(name, **changes):
    return json.dumps(json.loads(dumps(RESULTS[name].certificate)) | changes)


@pytest.mark.parametrize("name", RESULTS)
def test_round_trip(name):
    text = dumps(RESULTS[name].certificate)
    assert certificates.describe(loads(text)) == certificates.describe(RESULTS[name].certificate)
    assert dumps(loads(text)) == text


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "stored").glob("*.json")), ids=lambda p: p.name
)
def test_stored_certificates_still_open(path):
    check(certificate := loads(path.read_text()))
    assert json.loads(dumps(certificate)) == json.loads(path.read_text())


HALVES = {"payoff": ["1/2", "1/2"], "policy": [["0", "1"], ["0", "0"]]}
WRONG = [
    ("maximin", {"value": "3/4"}, "holds the strategy below"),
    ("maximin", {"value": "1/2"}, "beats its maximin value"),
    ("maximin", {"strategy": ["1/3", "1/3"]}, "does not sum to 1"),
    ("maximin", {"punishment": ["2/3", "1", "-2/3"]}, "negative"),
    ("maximin", {"punishment": ["1/3", "2/3"]}, "2 entries, not 3"),
    ("bargain", {"advantage": "1/2"}, "not the smaller advantage"),
    ("bargain", {"payoff": ["1", "1"]}, "does not earn"),
    ("bargain", {"weights": ["1", "1"]}, "above the weighted line"),
    ("bargain", {"payoff": ["9/5", "0"], "policy": [["0", "0"], ["1", "0"]], "weights": ["100", "1"]}
     | {"advantage": "-3/10"}, "helps player 2"),
    ("null", HALVES, "above the weighted line"),  # optimal at the first stage only
    ("null", HALVES | {"weights": ["1", "0"]}, "not positive"),
    ("relaxed", {"eta": "1/200"}, "below its floor"),
    ("relaxed", {"eta": "1/50"}, "the total rises"),
    ("relaxed", {"eta": "-1/100", "relaxation": "-4"}, "negative"),
    ("optimal", {"fun": "-23"}, "not the stated optimum"),
    ("optimal", {"x": ["9", "-3"], "fun": "-21"}, "dual's bound"),
    ("optimal", {"x": ["11", "-3"], "fun": "-23"}, "violates row 1"),
    ("optimal", {"x": ["12", "-4"], "fun": "-28"}, "lower bound"),
    ("optimal", {"dual": ["0", "0"]}, "no bound there"),
    ("optimal", {"dual": ["-1", "-2"]}, "negative"),
    ("optimal", {"status": "infeasible"}, "does not match"),
    ("infeasible", {"dual": ["0", "0"]}, "no contradiction"),
    ("unbounded", {"ray": ["0", "0"]}, "does not fall"),
    ("unbounded", {"ray": ["1", "1"]}, "the ray violates"),
    ("unbounded", {"x": ["3", "3"]}, "x violates"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "changes", "reason"), WRONG)
def test_wrong_answers(name, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check(loads(edited(name, **changes)))


@pytest.mark.parametrize(
    "changes",
    [{"note": "x"}, {"version": 2}, {"version": True}, {"kind": "other"}, {"format": "x"}, {"A": []}]
    + [{"A": [["1"], []]}, {"A": [[]]}, {"strategy": []}]
    + [{"value": v} for v in (0.5, 1, None, "1/0", "1/-2", "0.5", " 1", "1_0", "\u0661")],
)
def test_malformed(changes):
    with pytest.raises(Rejected):
        check(loads(edited("maximin", **changes)))


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, edited("maximin")[:-1] + ', "value": "2/3"}'])
def test_not_a_certificate(text):
    with pytest.raises(Malformed):
        loads(text)


@pytest.mark.parametrize("nums", [[1.0, 2.0], list(np.array([1, 2])), "12", None])
def test_only_python_integers_in_memory(nums):
    with pytest.raises(Malformed):
        check(RESULTS["maximin"].certificate._replace(strategy=Vector(nums, 3)))
    with pytest.raises(Malformed):
        check(RESULTS["optimal"].certificate._replace(x=Vector(nums, 3)))


def test_a_true_answer_that_is_too_long():
    flat = maximin([[1, 1], [1, 1]]).certificate
    check(flat._replace(strategy=Vector([1, 2], 3)))
    with pytest.raises(Rejected, match="longer than the bound"):
        check(flat._replace(strategy=Vector([1, 2**20], 2**20 + 1)))


@given(st.integers(1, 4), st.integers(1, 4), st.integers(1, 40), st.randoms(use_true_random=False))
def test_every_output_is_within_its_bound(m, n, size, rng):
    def entry():
        return F(rng.choice([rng.randint(-(2**size), 2**size), 2**size - 1, 1 - 2**size]), 2**size - 1)

    game = Game(*([[entry() for _ in range(n)] for _ in range(m)] for _ in "AB"))
    eta = F(1, rng.randint(1, 1000))
    relaxed = relaxed_policy(game, eta)
    found, (_, _, A, B, den) = relaxed.bargain, game.bimatrix
    bound = lengths(m, n, bits([*A, *B, den]), (4 * eta).denominator.bit_length())
    outputs = [oracle.flat(found.strategies), found.maximin, oracle.flat(found.policy), found.payoff]
    outputs += [[found.advantage], oracle.flat(relaxed.policy), relaxed.payoff]
    for numbers, limit in zip(outputs, bound, strict=True):
        assert max(bits(x.as_integer_ratio()) for x in numbers) <= limit


def test_long_answers_survive_text():
    result = maximin([[10**5000 + 1, 0], [0, 10**5000]])
    check(again := loads(dumps(result.certificate)))
    assert again.value == F((10**5000 + 1) * 10**5000, 2 * 10**5000 + 1)


edge = st.sampled_from(
    [s * (2**e + d) for e in (0, 31, 32, 62, 63, 64, 99) for d in (-1, 0, 1) for s in (-1, 1)]
)


@given(st.lists(st.tuples(edge, edge), min_size=1, max_size=4), edge, st.sampled_from([add, sub, mul]))
def test_lanes_never_wrap(pairs, k, operation):
    x, y = lanes(np.array(pairs, object), len(pairs))
    result = operation(operation(x, y), k)
    expected = [operation(operation(a, b), k) for a, b in pairs]
    assert result.values.tolist() == expected
    assert (result < k).tolist() == [value < k for value in expected]


@pytest.mark.parametrize("table", range(3))
def test_one_wrong_number_rejects_the_batch(table):
    games = batches.frozen(2, 3, np.random.default_rng(0).integers(0, 9, (50, 12)), 1)
    tables = search(games)
    batches.bargains(games, tables)
    free = [1] if table < 2 else [3, 4]  # a value row's own value is unused; other weights may also do
    for column in set(range(tables[table].shape[1])) - set(free):
        wrong = [rows.copy() for rows in tables]
        wrong[table][17, column] += 1
        with pytest.raises(Rejected, match="game 17"):
            batches.bargains(games, wrong)
    with pytest.raises(Rejected):
        batches.bargains(games, [rows.astype(float) for rows in tables])


def test_the_checker_runs_alone(tmp_path):
    files = {0: edited("bargain"), 1: edited("bargain", advantage="0"), 2: "{"}
    for code, text in files.items():
        (tmp_path / "c.json").write_text(text)
        command = [sys.executable, "-O", "-X", "importtime", "-m", "certificates", tmp_path / "c.json"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == code
        assert " exact" not in done.stderr and "Traceback" not in done.stderr

"""The controller against its definition, and the fast simulation against the controller."""

import json
from collections import Counter
from fractions import Fraction as F
from math import comb, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import certificates
from certificates.writing import state_relaxed
from exact.cli.commands import app
from exact.population import Controller, schedule
from exact.population.schedule import RULES, tolerance
from exact.population.simulation import LOWER, UPPER, simulate, type_regret
from exact.population.society import society
from exact.prover.claims import own_claims
from exact.repeats import estimate
from exact.suite.audit import value

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "society.toml"
TRADE = {"A": [[0.9, 0.1], [0.3, 0.2]], "B": [[0.3, 0.2], [0.8, 0.1]]}
SURE = {
    "outcomes": [
        [[[1, "1/3", "0.9"]], [[1, 0, "0.1"]], [[1, 1, 0]]],
        [[[1, "0.2", 0]], [[1, "0.8", "0.7"]], [[1, 0, 0]]],
    ]
}


def one_type(N, T, entry):
    return society({"N": N, "T": T, "types": [{"mass": 1} | entry]})


def played(kind, T, name, seed):
    """One run round by round: the mean regret, and the controller."""
    controller, rng = Controller([kind.n], [kind.game.shape], T, name, seed), Random(-seed)
    laws = [(list(law), list(map(float, law.values()))) for law in kind.laws]
    totals = np.zeros((kind.n, 2))
    for _ in range(T):
        [actions] = controller.assign()
        rewards = [rng.choices(*laws[i * kind.game.shape[1] + j])[0] for i, j in actions]
        controller.observe([rewards])
        totals += np.array(rewards, float)
    return totals, controller


@given(st.integers(1, 10**12), st.integers(4, 50), st.integers(50, 10**15))
def test_the_tuned_parameters_are_those_of_the_proof(n, K, T):
    ell, q, _, b = plan = schedule(n, K, T, RULES["tuned"])
    assert 8 * K**2 * (q - 1) ** 3 < 13 * n**2 * T**2 * ell <= 8 * K**2 * q**3
    j = tolerance(plan, RULES["tuned"]) * 2**b - 1
    assert 50 * q * (j - 1) ** 2 < 13 * ell * 4**b <= 50 * q * j**2
    stated = schedule(n, K, T)
    radius = tolerance(stated, RULES["stated"]) - F(1, 2**b)
    assert (radius - F(1, 2**b)) ** 2 < F(ell, 2 * stated.q) <= radius**2


def test_the_bounds_use_the_proved_constants():
    claims = own_claims().claims
    proved = [value(claims[name].statement, c, True) for name, c in
              [("upper-bound", "C"), ("upper-bound-best", "C"), ("lower-bound-best", "c")]]  # fmt: skip
    assert [UPPER["stated"], UPPER["tuned"], LOWER] == pytest.approx(list(map(float, proved)), rel=1e-6)


@pytest.mark.parametrize("name", RULES)
def test_it_commits_to_the_relaxed_policy_of_the_rounded_means(name):
    [kind], T = one_type(7, 300, SURE).types, 300
    plan, (_, controller) = schedule(7, 6, T, RULES[name]), played(kind, T, name, 1)
    certificates.check(certificate := controller.certificates[0])
    answer = state_relaxed(certificate)
    rounded = [
        [[F(int(x * 2**plan.b), 2**plan.b) for x in row] for row in M] for M in (kind.game.A, kind.game.B)
    ]
    assert rounded == [answer.bargain.A, answer.bargain.B]
    assert sum(answer.payoff) == oracle.relaxed_total(
        *rounded, tolerance(plan, RULES[name]), RULES[name].relaxation
    )


def test_exploration_is_fixed_and_spare_slots_are_ignored():
    n, T = 11, 300
    _, q, h, _ = schedule(n, 4, T)
    controller, seen = Controller([n], [(2, 2)], T, "stated"), Counter()
    assert 4 * q < n * h
    for _ in range(h):
        assert controller.certificates == [None] and controller.assign() == controller.assign()
        rewards = []
        for action in controller.assign()[0]:
            seen[action] += 1
            rewards.append((0, 0) if seen[action] <= q else (1, 1))
        controller.observe([rewards])
    assert set(controller.certificates[0].bargain.game.A) == {0} and min(seen.values()) >= q


def test_the_fallback_and_the_order_of_calls():
    controller = Controller([1], [(2, 2)], 4)
    with pytest.raises(ValueError, match="assign"):
        controller.observe([[(0, 0)]])
    for _ in range(4):
        assert controller.assign() == [[(0, 0)]]
        for bad in [[(0, 2)]], [[(0,)]], [[]], [[("x", 0)]]:
            with pytest.raises(ValueError, match="rewards"):
                controller.observe(bad)
        controller.observe(np.array([[[0.5, 1]]]))
    with pytest.raises(ValueError, match="played"):
        controller.assign()


@pytest.mark.parametrize(("name", "n", "T"), [("tuned", 3, 90), ("stated", 6, 45), ("adaptive", 2, 24)])
def test_counts_and_rounds_agree_in_distribution(name, n, T):
    [kind], runs = one_type(n, T, TRADE).types, 400
    due = np.array(oracle.bargain(kind.game.A, kind.game.B)[2], float) * T
    slow = np.round([(due - played(kind, T, name, seed)[0]).max(axis=1).mean() for seed in range(runs)], 6)
    rng = np.random.default_rng(0)
    fast = np.round([type_regret(kind, T, name, rng) for _ in range(runs)], 6)
    gap = max(abs((slow <= x).mean() - (fast <= x).mean()) for x in {*slow, *fast})
    assert gap < 1.95 * sqrt(2 / runs)  # Kolmogorov and Smirnov, at the level 0.001
    assert abs(fmean(slow) - fmean(fast)) < 3.3 * sqrt((variance(slow) + variance(fast)) / runs)


@pytest.mark.parametrize("n", [1, 4, 5, 9])
def test_with_sure_rewards_they_agree_exactly(n):
    """A dominant action leaves no randomness, so this compares each dyad's exploration."""
    cells = [[[[1, 1, 1]], [[1, "0.1", 0]], [[1, 0, "0.7"]]], [[[1, "0.4", 0]], [[1, 0, 0]], [[1, 0, "0.2"]]]]
    [kind] = one_type(n, 201, {"outcomes": cells}).types
    slow = (201 - played(kind, 201, "tuned", 0)[0]).max(axis=1).mean()
    assert type_regret(kind, 201, "tuned", np.random.default_rng(0)) == pytest.approx(slow)


@pytest.mark.parametrize("name", ["tuned", "stated", "adaptive"])
def test_pure_noise_has_its_binomial_regret(name):
    T, N, runs = 1000, 5000, 4
    exact = sum(comb(T, k) * abs(k - F(T, 2)) for k in range(T + 1)) / 2**T
    error = sqrt((T / 4 - exact**2) / (N * runs))
    assert (
        abs(simulate(one_type(N, T, {"family": "noise"}), name, runs).overall.regret.mean - exact) < 4 * error
    )


def test_student_intervals():
    assert estimate([1, 3]).high == pytest.approx(2 + 12.7062, abs=1e-3)
    assert estimate([1, 2, 3, 4, 5]).low == pytest.approx(3 - 2.77645 * sqrt(0.5), abs=1e-4)


@pytest.mark.parametrize(("N", "regime"), [(48, True), (47, False)])
def test_the_square_root_regime(N, regime):
    assert simulate(one_type(N, 4, TRADE), runs=2).overall.square_root_regime == regime


@pytest.mark.parametrize(
    ("N", "T", "entry", "message"),
    [
        (4, 9, TRADE | {"mass": "1/2"}, "masses sum to 1/2"),
        (3, 9, TRADE | {"mass": "1/2"}, "type 1: N times the mass is 3/2"),
        (4, 9, {"A": [[0], [1]], "B": [[0], [1]]}, "player 2 has only one action"),
        (4, 3, TRADE, "T = 3 is below the 4 joint actions"),
        (4, 9, TRADE | {"B": [[0, 0], [1.5, 0]]}, r"\[1\]\[0\] is outside"),
        (4, 9, TRADE | {"law": "complementary"}, r"A \+ B = 1"),
        (4, 9, TRADE | {"lwa": "independent"}, "did you mean 'law'"),
        (4, 9, {"outcomes": [[[["1/2", 0, 0]]] * 2] * 2}, "sum to 1/2"),
        (4, 9, {"outcomes": [[[[1, 0, 2]]] * 2] * 2}, r"outcomes\[0\]\[0\]\[0\]"),
        (4, 9, {"family": "nul"}, "did you mean 'null'"),
        (10**9, 9, TRADE, "N must be"),
    ],
)
def test_bad_societies(N, T, entry, message):
    with pytest.raises(ValueError, match=message):
        one_type(N, T, entry)


def test_the_command_is_reproducible(tmp_path):
    def run(*options):
        result = CliRunner().invoke(app, ["simulate", str(EXAMPLE), "--json", "--runs=3", *map(str, options)])
        return json.loads(result.stdout)

    first = run()
    assert first == run("--jobs", 2) and first["regret"] != run("--seed", 1)["regret"]
    assert first["regret"] == pytest.approx(sum(t["regret"] * t["dyads"] / 64 for t in first["types"]))
    assert first["interval"][0] < first["regret"] < first["interval"][1] < first["upper_bound"]
    plotted = run("--plot", tmp_path / "p.png")
    assert plotted["regret"] == first["regret"] and 0.5 < plotted["slopes"]["T"]["tuned"] < 0.8
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")

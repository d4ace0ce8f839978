"""Learners of contracts, and `exact simulate` on their files."""

import json
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from typer.testing import CliRunner

from exact.cli.commands import app
from exact.contracts import best_contract
from exact.contracts.families import needle, sawtooth
from exact.contracts.learners import LEARNERS, grid
from exact.contracts.market import Market
from exact.contracts.problem import problem
from exact.contracts.simulation import simulate
from exact.repeats import exponent

JUMP = sawtooth(1) | {"costs": [0, Fraction(1, 3)], "distributions": [[1, 0], [0, 1]]}
MIRRORED = JUMP | {"A": [[0], [-1]], "b": [0, 1]}
DRIFT = JUMP | {"instances": [{"costs": [0, Fraction(k, 5)]} for k in (1, 3, 1)]}
PLANE = JUMP | {"A": [[1, 0], [0, 1]], "box": [[0, 1], [0, 1]]}


@pytest.fixture
def command(tmp_path):
    def run(document, *options):
        (path := tmp_path / "problem.json").write_text(json.dumps(document, default=str))
        return CliRunner().invoke(app, ["simulate", str(path), "--runs=3", *map(str, options)])

    return run


@pytest.mark.parametrize("learner", LEARNERS)
def test_regret_is_the_sum_in_its_definition(learner):
    given, trace = problem(DRIFT | {"T": 300}), []

    class Watched(Market):
        def play(self, arm, rounds):
            trace.extend(arm.x * rounds)
            return super().play(arm, rounds)

    LEARNERS[learner](market := Watched(given, np.random.default_rng(0)), grid(given, learner))
    costs = [Fraction(k, 5) for k in (1, 3, 1) for _ in range(100)]
    assert market.regret() == sum(1 - c - (1 - x) * (x >= c) for c, x in zip(costs, trace, strict=True))
    assert given.variation == Fraction(8, 5)


@pytest.mark.parametrize(
    ("document", "learner", "horizons"),
    [
        (sawtooth(4, 2, 1), "optimism", [10**4, 10**7]),
        (MIRRORED | {"ties": "lowest-index"}, "optimism", [10**4, 10**6]),
        (sawtooth(4, 2, 1) | {"suite": 16}, "elimination", [10**4, 10**6]),
        (DRIFT, "restarts", [300, 30_000]),
    ],
)
def test_regret_is_sublinear(document, learner, horizons):
    results = [simulate(problem(document | {"T": T}), learner, 2) for T in horizons]
    assert exponent(horizons, [result.regret.mean for result in results]) < 0.9
    assert "best contract" in results[0].guarantee


@pytest.mark.parametrize("T", [100, 10**6])
def test_the_needle_defeats_the_stated_rule(T):
    assert (
        min(simulate(problem(needle("1/3", "1/100") | {"T": T}), "stated", 2).regrets) >= Fraction(5, 6) * T
    )


def test_the_stated_rule_splits_where_its_test_fails():
    def played(document):
        LEARNERS["stated"](market := Market(problem(document), np.random.default_rng(0)), [])
        return {arm.x[0] for _, arm in market.plays}

    assert played(needle("1/3", "1/100")) == {0, Fraction(1, 2), 1}
    assert played(JUMP) >= {Fraction(k, 4) for k in range(5)}


@pytest.mark.parametrize(
    ("document", "holds"),
    [(JUMP, True), (MIRRORED, True), (needle("1/3", "1/5"), False), (JUMP | {"rewards": [0, "1/2"]}, False)],
)
def test_the_one_sided_bound(document, holds):
    given = problem(document)
    template, U = given.template, given.solutions[0].utility
    path = [template.start + (template.end - template.start) * Fraction(k, 20) for k in range(21)]
    assert template.one_sided == holds
    assert not holds or all(U([y]) >= U([x]) - abs(y - x) for x, y in combinations(path, 2))


def test_two_parameters_run_on_a_grid(command):
    record = json.loads(command(PLANE | {"T": 600, "grid": 3}, "--json").stdout)
    assert (record["grid_gap"], record["guarantee"]) == ("100", "against the best grid point only")


def test_runs_depend_only_on_the_seed(command, tmp_path):
    document = {"sawtooth": {"teeth": 3, "raised": 1}, "T": 500, "learner": list(LEARNERS)}
    first = command(document, "--json").stdout
    assert first == command(document, "--json", "--jobs=2").stdout
    assert (
        json.loads(first)["regrets"] != json.loads(command(document, "--json", "--seed=1").stdout)["regrets"]
    )
    assert "Slope in T" in command(document, "--plot", tmp_path / "regret.png").stdout


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (JUMP | {"learner": "optimist"}, "did you mean 'optimism'"),
        (JUMP | {"learner": []}, "unknown learner"),
        (JUMP | {"T": 0}, "T must be"),
        (JUMP | {"suites": 2}, "did you mean 'suite'"),
        (JUMP | {"instances": []}, "instances needs"),
        (JUMP | {"instances": [{}, {"rewards": [0, 2]}]}, "may differ only"),
        (JUMP | {"sawtooth": {"teeth": 2}}, "already given"),
        (JUMP | {"rewards": [0, 10**400]}, "must be within"),
        (PLANE | {"learner": "stated"}, "one parameter"),
        (PLANE | {"grid": 101}, "over the limit"),
        ({"needle": {"a": 1, "e": 1}}, "lie in [0, 1]"),
    ],
)
def test_bad_input(command, document, message):
    result = command(document)
    assert result.exit_code and message in result.output + str(result.exception)


@pytest.mark.parametrize("raised", [None, 0, 69])
def test_a_sawtooth_whose_many_teeth_tie(raised):
    """U falls along each tooth, so the best contract is at the start of one."""
    document = sawtooth(70, raised)
    heights = [p * (1 - Fraction(k, 140)) for k, (_, p) in enumerate(document["distributions"])]
    assert best_contract(document).answer.optimal_value == max(heights)

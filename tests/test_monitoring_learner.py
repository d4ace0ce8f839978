"""The RelExp3-style learner, and `exact simulate` on partial-monitoring games."""

import json
from fractions import Fraction
from itertools import product
from math import sqrt
from operator import mul

import numpy as np
import pytest
from typer.testing import CliRunner

from exact.cli.commands import app
from exact.monitoring import lower_bound_game
from exact.monitoring.learner import choose, learner, mix, observe
from exact.monitoring.problem import lower_bound, problem
from exact.monitoring.relative import relative
from exact.monitoring.simulation import simulate

APPLES = {"loss": [[1, 0], [0, 1]], "feedback": [[0, 0], [1, 2]], "environment": [0.3, 0.7], "T": 500}
FAMILY = {"family": "lower-bound", "F": 4, "T": 500}
BLIND, SEES = [0, 0], [0, 1]
CHAIN = [[0, 9], [1, 4], [4, 1], [9, 0]]  # four cells in a row, so distant pairs need a path
GAMES = {
    "apples": (APPLES["loss"], APPLES["feedback"]),
    "lower bound": lower_bound_game(5),
    "chain": (CHAIN, [BLIND, SEES, BLIND, SEES]),
    "hard chain": (CHAIN, [BLIND, BLIND, BLIND, SEES]),
    "pricing": (
        [[0, 1, 2, 3], [2, 0, 1, 2], [2, 2, 0, 1], [2, 2, 2, 0]],
        [[a <= i for i in range(4)] for a in range(4)],
    ),
    "dominated, degenerate, duplicate": (
        [[3, 3], [0, 2], [1, 1], [2, 0], [0, 2]],
        [SEES, *[BLIND] * 3, SEES],
    ),
    "trivial": ([[0, 0], [1, 1]], [BLIND, BLIND]),
}


def fractions(values):
    return np.array([Fraction(x) for x in values])


@pytest.mark.parametrize("name", GAMES)
def test_estimates_are_exactly_unbiased(name):
    loss, feedback = GAMES[name]
    game, rng = relative(loss, feedback), np.random.default_rng(0)
    K = len(game.actions)
    for anchor, outcome in product(range(K), range(len(loss[0]))):
        play = fractions(rng.integers(1, 50, K).tolist()) / (100 * K)
        mix(fractions([1, *rng.integers(0, 50, K - 1).tolist()]), play)
        assert sum(play) == 1 and min(play) > 0
        mean = fractions([0] * K)
        for c in range(K):
            observe(game.values, anchor, c, game.symbols[c, outcome], play[c], seen := fractions([0] * K))
            mean += play[c] * seen
        assert {type(x) for x in mean} == {Fraction}
        assert list(mean) == [loss[a][outcome] - loss[game.actions[anchor]][outcome] for a in game.actions]
    for c, a in enumerate(game.actions):  # the learner sees no more than the feedback tells
        assert len(set(zip(game.symbols[c], feedback[a]))) == len(set(feedback[a]))


@pytest.mark.parametrize("name", GAMES)
def test_play_is_a_distribution_that_favours_the_anchor(name):
    agent, rng = learner(relative(*GAMES[name])), np.random.default_rng(0)
    weights, play = np.zeros((2, K := len(agent.norms)))
    for t, spread in product([1, 10, 10**4, 10**10], [0, 1, 1e3, 1e15]):
        anchor = choose(agent, t, totals := spread * rng.normal(size=K), weights, play)
        assert anchor == totals.argmin() and play.sum() == pytest.approx(1) and play.min() > 0
        assert (play >= weights / weights.sum() / 2).all()


def test_only_plausible_actions_get_extra_exploration():
    agent, (weights, near, far) = learner(relative(*GAMES["apples"])), np.zeros((3, 2))
    t = 10**10
    choose(agent, t, np.array([0, 1e7]), weights, near)
    choose(agent, t, np.array([0, 1e9]), weights, far)
    assert far[1] == pytest.approx(t**-0.6 / 2) and near[1] == pytest.approx(far[1] + agent.rate / sqrt(t))


@pytest.mark.parametrize("name", ["apples", "chain", "dominated, degenerate, duplicate"])
@pytest.mark.parametrize("u", [[0.1, 0.9], [0.65, 0.35]])
def test_regret_is_sublinear(name, u):
    loss, feedback = GAMES[name]
    curve = simulate(problem({"loss": loss, "feedback": feedback, "environment": u, "T": 2**16}), 4)["given"]
    assert 0 < curve[2**16].mean < 16**0.6 * curve[2**12].mean


@pytest.mark.parametrize("F", [2, 3, 8])
def test_lower_bound_environments(F):
    loss, _, environments, T, _ = given = lower_bound(F, 1000)
    for u, sign in zip(environments.values(), (1, -1)):
        assert sum(u) == 1 and min(u) >= 0
        gap = sum(map(mul, loss[0], u)) - sum(map(mul, loss[1], u))
        assert gap == pytest.approx(sign * 2 * (F - 1) / sqrt(17 * T))
    u, other = environments.values()
    assert [y - x for x, y in zip(u, other)] == [u[-1] - u[0], u[0] - u[-1]] * (F - 1)
    assert max(curve[T].low for curve in simulate(given).values()) > (F - 1) * sqrt(T) / 45


@pytest.fixture
def run(tmp_path):
    def invoke(document, *options):
        (path := tmp_path / "game.json").write_text(json.dumps(document))
        return CliRunner().invoke(app, ["simulate", str(path), "--runs=3", *map(str, options)])

    return invoke


@pytest.mark.parametrize(("document", "parameter"), [(APPLES, "T"), (FAMILY, "F")])
def test_the_command_is_reproducible(run, tmp_path, document, parameter):
    def record(*options):
        return json.loads(run(document, "--json", *options).stdout)

    first, plotted = record(), record("--plot", tmp_path / "p.png")
    assert first["regret"] == plotted["regret"] != record("--seed", 1)["regret"]
    assert list(plotted["slopes"]) == [parameter] and (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert f"{first['regret']:.6g}" in run(document).stdout


def test_workers_do_not_change_the_result(run):
    assert json.loads(run(APPLES, "--json").stdout) == json.loads(run(APPLES, "--json", "--jobs=2").stdout)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (APPLES | {"feedback": [BLIND, BLIND]}, "is hopeless"),
        (APPLES | {"loss": [[0, 2], [2, 0], [1, 1]], "feedback": [BLIND, BLIND, SEES]}, "is easy, but"),
        (APPLES | {"loss": [["1e400", 0], [0, 1]]}, "past 1e100"),
        (APPLES | {"environment": [1]}, "has 2 outcomes"),
        (APPLES | {"environment": [2, -1]}, "environment[1] is negative"),
        (APPLES | {"environment": [0.3, 0.3]}, "sums to 3/5"),
        (APPLES | {"T": 0}, "T must be"),
        ({"loss": [[0]], "feedback": [[0]], "T": 1}, "'environment' is missing"),
        (FAMILY | {"family": "lower bound"}, "did you mean 'lower-bound'"),
        (FAMILY | {"F": 1}, "F must be"),
        (FAMILY | {"T": 7}, "T of at least 8"),
        ({"T": 5}, "nothing to simulate"),
    ],
)
def test_bad_files(run, document, message):
    result = run(document)
    assert result.exit_code == 2 and message in result.stderr and "game.json" in result.stderr


def test_controllers_are_for_societies(run):
    result = run(APPLES, "--controller", "tuned")
    assert result.exit_code == 2 and "applies to societies" in result.stderr

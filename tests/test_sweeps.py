"""Sweeps against brute force, and the checker against a search that cheats."""

import json
from fractions import Fraction as F
from itertools import product

import numpy as np
import oracle
import pytest
from typer.testing import CliRunner

from certificates import Rejected, batches, evidence, grids, stability
from certificates.games import Relaxed
from certificates.lanes import lanes
from exact.cli.commands import app
from exact.games.batch_search import search
from exact.sweeps.sweep import plan, run
from exact.sweeps.worst_case import search_worst


def as_game(payoffs, n):
    rows = [list(payoffs[i : i + n]) for i in range(0, len(payoffs), n)]
    return rows[: len(rows) // 2], rows[len(rows) // 2 :]


@pytest.mark.parametrize(("eta", "relaxation", "bound"), [("1/8", 4, 2), ("2/7", "1/2", 1), ("1e-25", 1, 0)])
def test_a_whole_sweep_against_brute_force(eta, relaxation, bound):
    task = plan(1, 2, 1, eta, relaxation, bound)
    ratios = [
        oracle.worst_deficit(as_game(true, 2), as_game(seen, 2), task.eta, task.relaxation) / task.eta
        for true in product([F(0), F(1)], repeat=4)
        for seen in product(*([r + e for e in (-task.eta, 0, task.eta) if 0 <= r + e <= 1] for r in true))
    ]
    tally = run(task)
    worst = tally.steps["deficit"]
    assert (tally.games, tally.pairs) == (16, len(ratios))
    assert (worst.ratio, worst.violations) == (max(ratios), sum(ratio > bound for ratio in ratios))


@pytest.mark.parametrize(("m", "n", "slack"), [(2, 2, 0), (2, 2, 1), (2, 3, 1), (1, 6, 2)])
def test_worst_policies_on_wide_optimal_faces(m, n, slack):
    rng, count, K = np.random.default_rng(slack), 40, m * n
    payoffs = rng.integers(0, 5, (count, 2 * K))
    line = rng.random((count, K)) < 0.8  # most joint actions lie on one line, so optima tie
    payoffs[:, K:] = np.where(line, (4 - payoffs[:, :K]) * rng.integers(1, 3, (count, 1)), 0)
    true, seen = batches.frozen(m, n, rng.integers(0, 9, (count, 2 * K)), 8), batches.frozen(m, n, payoffs, 8)
    found = search(seen)
    answer = batches.bargains(seen, found)
    for R, table in zip((true.A, true.B), search_worst(true, seen, found[2], slack)):
        row = lanes(table, count)
        relaxed = Relaxed(answer, F(slack, 8), F(1), evidence.point(row))
        earned = stability.worst_for(relaxed, lanes(R, count), row[-3:])
        for g in range(count):
            policies = oracle.relaxed_policies(*as_game(payoffs[g].tolist(), n), slack, 1)
            assert F(earned.at(g), row[0].at(g)) == min(
                oracle.dot(oracle.flat(p), R[g].tolist()) for p in policies
            )


def test_a_search_that_hides_the_worst_policy_is_caught():
    def kindest(true, seen, bargains, slack):
        return search_worst(true._replace(A=true.den - true.A, B=true.den - true.B), seen, bargains, slack)

    with pytest.raises(Rejected, match="does worse"):
        stability.shard(plan(2, 2, 2, "1/64"), 0, 100, search, kindest)


@pytest.mark.parametrize("shape", [(2, 2), (1, 3), (2, 3)])
def test_symmetry_changes_no_result(shape, monkeypatch):
    task = plan(*shape, 1, "1/16" if shape != (2, 3) else 2, 1, 2)
    reduced = run(task)
    monkeypatch.setattr(grids, "MAX_SYMMETRIES", 0)
    whole = run(task)
    assert [(w.ratio, w.violations) for w in reduced.steps.values()] == [
        (w.ratio, w.violations) for w in whole.steps.values()
    ]


def test_shards_must_cover_the_grid():
    task = plan(1, 2, 1, "1/8")
    a, b, c = (stability.shard(task, *ends, search, search_worst) for ends in [(0, 3), (3, 8), (8, 16)])
    assert stability.combine(task, [a, b, c]).pairs == 4**4
    for shards in [a, c], [a, b], [a, b, b, c], [a, b._replace(pairs=1), c], [a, b._replace(games=1), c]:
        with pytest.raises(Rejected):
            stability.combine(task, shards)


def sweep(arguments):
    return CliRunner().invoke(app, ["sweep", *arguments.split()], catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "code", "ratio"), [("", 0, 6), ("--bound 5", 1, 6), ("--relaxation 1", 1, 32)]
)
def test_the_reference_sweep(options, code, ratio):
    result = sweep(f"--shape 2x2 --grid 2 --eta 1/64 --json {options}")
    answer = json.loads(result.stdout)
    assert (answer["games"], answer["pairs"], answer["worst_ratio"]) == (6561, 5764801, str(ratio))
    assert result.exit_code == code == (answer["violations"] > 0)
    A, B, *estimate = ([list(map(F, row)) for row in rows] for rows in list(answer["witness"].values())[:4])
    assert oracle.worst_deficit((A, B), estimate, F(1, 64), 1 if ratio == 32 else 4) == F(ratio, 64)


@pytest.mark.parametrize(
    "options",
    ["--eta 0", "--eta -1", "--eta x"]
    + [f"--eta 1/8 --shape {s}" for s in ("2", "0x2", "99999x99999", "4x4")],
)
def test_bad_sweeps(options):
    result = sweep(f"--grid 2 {options}")
    assert result.exit_code == 2 and result.stderr.startswith("error: ")

"""A sweep's tally against brute force, and its rules against a search that cheats."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import oracle
import pytest

from certificates import Rejected, grids, stability
from certificates.games import Bargain, Bimatrix, Point, Relaxed
from certificates.grids import Grid
from certificates.lanes import lanes
from certificates.stability import Sweep, Tally, Worst
from exact.games.batch_search import search
from exact.sweeps.worst_case import search_worst


def as_game(payoffs, n):
    rows = [list(payoffs[i : i + n]) for i in range(0, len(payoffs), n)]
    return rows[: len(rows) // 2], rows[len(rows) // 2 :]


def ratios(task, true, seen):
    """Each step of the lemma for each player, over eta, from the definitions."""
    (s, z, v), (t, y, _) = oracle.bargain(*true), oracle.bargain(*seen)
    relaxed = [oracle.payoff(*true, p) for p in oracle.relaxed_policies(*seen, task.eta, task.relaxation)]
    benchmarks = [oracle.payoff(*seen, p) for p in oracle.relaxed_policies(*true, 0, 0)]
    steps = [
        [
            abs(t[i] - s[i]),
            abs(y - z),
            max(y + t[i] - u[i] for u in benchmarks),
            max(v[i] - u[i] for u in relaxed),
        ]
        for i in range(2)
    ]
    return {step: [x / task.eta for x in pair] for step, *pair in zip(stability.STEPS, *steps)}


TASKS = [
    Sweep(Grid(1, 2, 1), F(1, 8), F(4), F(2)),
    Sweep(Grid(2, 1, 1), F(2, 7), F(2, 7), F(1)),
    Sweep(Grid(1, 1, 3), F(1, 2), F(1, 5), F(-1)),
    *(Sweep(Grid(1, 1, 1), eta, F(1), F(0)) for eta in (F(1, 2**63 - 1), F(1, 2**63), F(1, 2**70), F(2**63))),
    Sweep(Grid(1, 1, 2), F(2), F(0), F(0)),
]
TRUTH = {}
for task in TASKS:
    (_, n, steps), eta = task[:2]
    TRUTH[task] = [
        ratios(task, as_game(true, n), as_game(seen, n))
        for true in product([F(k, steps) for k in range(steps + 1)], repeat=task.grid.payoffs)
        for seen in product(*([r + e for e in (-eta, 0, eta) if 0 <= r + e <= 1] for r in true))
    ]


@pytest.mark.parametrize("task", TASKS)
def test_a_whole_sweep_against_brute_force(task, monkeypatch):
    monkeypatch.setattr(grids, "BATCH", 11 if task.pairs > 200 else 3)
    ends = (0, 2), (2, 2), (2, task.grid.size)
    tally = stability.combine(task, [stability.shard(task, *pair, search, search_worst) for pair in ends])
    assert tally[:4] == (0, task.grid.size, (task.grid.steps + 1) ** task.grid.payoffs, len(TRUTH[task]))
    assert task.limits == {"maximin": 1, "advantage": 2, "benchmark": task.relaxation, "deficit": task.bound}
    for step, limit in task.limits.items():
        values, (ratio, witness, violations) = [max(pair[step]) for pair in TRUTH[task]], tally.steps[step]
        assert (ratio, violations) == (max(values), sum(value > limit for value in values))
        assert ratios(task, witness[:2], witness[2:4])[step][{1: 0, 2: 1}[witness.player]] == ratio
    A, B, _, _, player, policy = tally.steps["deficit"].witness
    shortfall = oracle.bargain(A, B)[2][player - 1] - oracle.payoff(A, B, policy)[player - 1]
    assert shortfall == tally.steps["deficit"].ratio * task.eta


@pytest.mark.parametrize(
    ("grid", "eta"), [((1, 2, 1), 0), ((1, 2, 1), -1), ((2, 8, 1), F(1, 8)), ((1, 1, 2**31 - 1), 2)]
)
def test_impossible_sweeps(grid, eta):
    with pytest.raises(Rejected, match="not positive, or the sweep is too large"):
        stability.shard(Sweep(Grid(*grid), F(eta), F(4), F(8)), 0, 1, search, search_worst)


@pytest.mark.parametrize("payoff", [0, 1])
def test_a_shift_counts_in_both_directions(payoff):
    """All payoffs of the first game are 0 and can only rise. Those of the last are 1 and can only fall."""
    ratio, witness, _ = stability.shard(TASKS[2], 15 * payoff, 15 * payoff + 1, search, search_worst).steps[
        "maximin"
    ]
    assert ratio == 1 and [[payoff]] == witness.A


def test_a_search_that_hides_the_worst_policy_is_caught():
    def kindest(true, seen, bargains, slack):
        return search_worst(true._replace(A=true.den - true.A, B=true.den - true.B), seen, bargains, slack)

    with pytest.raises(Rejected, match="does worse"):
        stability.shard(Sweep(Grid(1, 2, 1), F(1, 8), F(4), F(8)), 0, 16, search, kindest)


def worst_for(A, B, floors, weights, policy, true, theta):
    """For one relaxed problem, given by its floors."""
    rows = (
        A,
        B,
        floors,
        [oracle.dot(policy, A), oracle.dot(policy, B)],
        weights,
        policy,
        true,
        theta,
        [sum(policy)],
    )
    A, B, floors, payoff, weights, policy, true, theta, (den,) = (
        lanes(np.array([row], int), 1) for row in rows
    )
    bargain = Bargain(Bimatrix(1, len(A), A, B, 1), floors, 0, Point(1, [], [], []), [], [])
    answer = Relaxed(bargain, F(0), F(1), Point(den, payoff, weights, policy))
    return F(stability.worst_for(answer, true, theta).at(0), den.at(0))


# The frontier runs from (0, 4) to (4, 0), and (0, 0) is below it. Each case: floors, policy, true payoffs, theta.
@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize(
    ("floors", "policy", "true", "theta", "outcome"),
    [
        ((0, 0), (1, 0, 0), (2, 6, -9), (1, 0, 0), 2),
        ((0, 0), (0, 1, 0), (2, 3, 0), (1, 0, 0), "does worse"),
        ((0, 0), (0, 1, 0), (2, 6, 0), (0, 0, 0), "not positive"),
        ((0, 0), (0, 1, 0), (2, 6, 0), (-1, 0, 0), "not positive"),
        ((1, 0), (3, 1, 0), (2, 6, 0), (1, 1, 0), 3),
        ((1, 0), (3, 1, 0), (2, 4, 0), (2, 1, 0), F(5, 2)),
        ((0, 0), (3, 1, 0), (2, 6, 0), (1, 1, 0), "may not have"),  # not at the floor
        ((1, 0), (3, 1, 0), (6, 2, 0), (1, -1, 0), "may not have"),  # free to leave the floor
        ((1, 0), (3, 1, 0), (2, 6, 0), (1, 0, -1), "may not have"),
        ((0, 0), (0, 1, 0), (2, 6, 0), (1, 0, 0), "does worse"),
    ],
)
def test_no_optimal_policy_does_worse(floors, policy, true, theta, outcome, mirror):
    problem = *([0, 4, 0], [4, 0, 0])[::mirror], floors[::mirror], (1, 1), policy, true
    theta = theta[0], *theta[1:][::mirror]
    if isinstance(outcome, str):
        with pytest.raises(Rejected, match=outcome):
            worst_for(*problem, theta)
    else:
        assert worst_for(*problem, theta) == outcome


@pytest.mark.parametrize("mirror", [1, -1])
def test_the_player_who_weighs_more_is_pinned_from_both_sides(mirror):
    problem = *([0, 2], [4, 0])[::mirror], (1, 0)[::mirror], (2, 1)[::mirror], (1, 1), (6, 2)
    assert worst_for(*problem, (1, *(-2, 0)[::mirror])) == 4
    with pytest.raises(Rejected, match="may not have"):
        worst_for(*problem, (1, *(0, 1)[::mirror]))
    with pytest.raises(Rejected, match="total rises"):
        worst_for(*problem[:2], (0, 0), *problem[3:], (1, *(-2, 0)[::mirror]))


@pytest.mark.parametrize(
    "shards",
    [
        [(0, 1, 1, 4), (2, 4, 3, 12)],
        [(0, 3, 1, 4), (2, 4, 3, 12)],
        [(0, 5, 1, 4), (5, 4, 3, 12)],
        [(0, 3, 4, 16)],
        [(0, 5, 4, 16)],
        *([(0, k, k, 16)] for k in (3, 5)),
        *([(0, 4, 4, pairs)] for pairs in (15, 17)),
    ],
)
def test_shards_must_cover_the_grid(shards):
    task = Sweep(Grid(1, 1, 1), F(1, 8), F(4), F(8))
    with pytest.raises(Rejected, match="shard"):
        stability.combine(task, [Tally(*shard, {}) for shard in shards])


def test_the_first_of_equally_bad_witnesses_is_kept():
    shards = [Tally(k, k + 1, 1, 4, {"s": Worst(F(ratio), k, k + 1)}) for k, ratio in enumerate([1, 3, 3, 2])]
    assert stability.combine(Sweep(Grid(1, 1, 1), F(1, 8), F(4), F(8)), shards).steps == {"s": (3, 1, 10)}


def test_a_later_batch_loses_nothing(monkeypatch):
    """No deficit is negative, so under the bound -1 every pair is a violation."""
    history = []

    def recorded(*arguments, pairs=stability._pairs):
        pairs(*arguments)
        history.append(arguments[-1]["deficit"].ratio)

    monkeypatch.setattr(stability, "_pairs", recorded)
    monkeypatch.setattr(grids, "BATCH", 5)
    tally = stability.shard(TASKS[1]._replace(bound=F(-1)), 0, 16, search, search_worst)
    assert history == sorted(history) and history[0] < history[-1]
    assert tally.steps["deficit"].violations == tally.pairs

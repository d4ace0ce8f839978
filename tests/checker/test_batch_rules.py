"""Batches, grids and families: nothing wraps, no game is skipped, and no search is believed."""

import operator
from fractions import Fraction as F
from itertools import permutations, product

import numpy as np
import oracle
import pytest

from certificates import Rejected, batches, evidence, families, grids
from certificates.games import Bimatrix
from certificates.grids import Grid
from certificates.lanes import lanes
from exact.games.batch_search import search

EDGES = [sign * (2**e + d) for e in (0, 31, 32, 62, 63, 64) for d in (-1, 0) for sign in (-1, 1)]


@pytest.mark.parametrize("name", ["add", "sub", "mul", "eq", "lt", "le", "gt", "ge"])
def test_lanes_never_wrap(name):
    operation = getattr(operator, name)
    for a, b in product(EDGES, repeat=2):
        x, y = lanes(np.array([[a, b], [0, 0]], object), 2)
        for left, right, second in (x, y, operation(0, 0)), (x, b, operation(0, b)):
            result = operation(left, right)
            assert getattr(result, "values", result).tolist() == [operation(a, b), second]
            assert getattr(result, "bound", 2**200) >= abs(operation(a, b))


def test_short_numbers_stay_in_int64():
    x, y = lanes(np.array([[2**63 - 1, 2], [1 - 2**63, -3]], object), 2)
    assert {z.values.dtype for z in (x, x * 1, 0 + x, y * y - y)} == {np.dtype(np.int64)}
    assert (x.bound, y.bound, (y * -2 + y - 1).bound) == (2**63 - 1, 3, 10)


def test_a_long_number_times_zero_is_short():
    [x] = lanes(np.array([[2**70]], object), 1)
    assert (x * 0 + 5).values.tolist() == [5]


def test_the_largest_ratio():
    [ones] = lanes(np.ones((3, 1), np.int64), 3)
    assert ones.largest_over(ones) == (0, 1)
    num, den = lanes(np.array([[-1, 1], [1, 2], [2, 3], [4, 6], [0, 1]]), 5)
    assert num.largest_over(den) == (2, F(2, 3)) and (num * -1).largest_over(den) == (0, 1)
    assert num.above(F(1, 2), den).tolist() == [False, False, True, True, False]


@pytest.mark.parametrize(
    "table",
    [np.ones((2, 2), kind) for kind in (float, np.int32, np.uint64, bool)]
    + [np.ones(shape, np.int64) for shape in (2, (1, 2), (3, 2), (2, 2, 2))]
    + [np.array([[1, x], [1, 1]], object) for x in (1.0, np.int64(1), F(1))],
)
def test_only_tables_of_integers(table):
    with pytest.raises(Rejected, match="one row of integers"):
        lanes(table, 2)


def test_rows_of_evidence():
    game = Bimatrix(1, 2, [], [], 1)
    found = evidence.bargain(game, "dvxyy", "DVXXY", "e12mnpqstz")
    assert found == (
        game,
        "st",
        "z",
        ("e", "12", "mn", "pq"),
        (("x", "d"), ("XX", "D")),
        (("yy", "d"), ("Y", "D")),
    )


@pytest.mark.parametrize("table", range(3))
def test_one_wrong_number_rejects_the_batch(table):
    games = batches.frozen(2, 3, np.random.default_rng(0).integers(0, 9, (20, 12)), 1)
    tables = search(games)
    batches.bargains(games, tables)
    free = [1] if table < 2 else [3, 4]  # a value row's own value is unused; other weights may also do
    for column in set(range(tables[table].shape[1])) - set(free):
        wrong = [rows.copy() for rows in tables]
        wrong[table][17, column] += 1
        with pytest.raises(Rejected, match="game 17"):
            batches.bargains(games, wrong)


def test_a_search_cannot_change_its_games():
    games = batches.frozen(1, 2, np.array([[1, 2, 3, -8]]), 5)
    assert (games.A.tolist(), games.B.tolist()) == ([[1, 2]], [[3, -8]])
    with pytest.raises(ValueError, match="read-only"):
        games.A[0, 0] = 0
    game = Bimatrix(1, 2, lanes(games.A, 1), lanes(games.B, 1), 5)
    assert (batches.beta(game), batches.beta(game._replace(den=16))) == (4, 5)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(grids, "BATCH", 7)


def test_every_game_is_listed():
    grid = Grid(1, 2, 2)
    tables = list(grids.games(grid, 2, grid.size))
    assert np.concatenate(tables).tolist() == list(map(list, product(range(3), repeat=4)))[2:]
    assert max(map(len, tables)) == 7


@pytest.mark.parametrize(
    "grid", [(0, 1, 1), (1, 1, 0), (-1, -1, 1), (1, 31, 1), (1, 1, 2**31 - 1), (1, 1, 2**31), (10**9, 9, 1)]
)
def test_impossible_grids(grid):
    with pytest.raises(Rejected, match="empty or too large"):
        next(grids.games(Grid(*grid), 0, 1))


@pytest.mark.parametrize("grid", [Grid(1, 30, 1), Grid(1, 1, 2**31 - 2)])
def test_the_last_game_of_the_largest_grids(grid):
    assert next(grids.games(grid, grid.size - 1, grid.size)).tolist() == [[grid.steps] * grid.payoffs]


def renamings(game, m, n):
    A, B = ([game[k + i * n : k + i * n + n] for i in range(m)] for k in (0, m * n))
    sides = [(A, B), (list(zip(*B)), list(zip(*A)))][: 1 + (m == n)]
    for side, rows, columns in product(sides, permutations(range(m)), permutations(range(n))):
        yield tuple(M[i][j] for M in side for i in rows for j in columns)


@pytest.mark.parametrize("grid", [Grid(2, 2, 1), Grid(1, 3, 1), Grid(2, 1, 2)])
def test_orbits(grid):
    every = [set(renamings(game, *grid[:2])) for game in product(range(grid.steps + 1), repeat=grid.payoffs)]
    found = [
        pair for t, sizes in grids.orbits(grid, 0, grid.size) for pair in zip(map(tuple, t.tolist()), sizes)
    ]
    assert {type(size) for _, size in found} == {np.int64}
    assert found == sorted({(min(orbit), len(orbit)) for orbit in every})


def test_a_large_group_is_not_used(monkeypatch):
    monkeypatch.setattr(grids, "MAX_SYMMETRIES", 12)
    assert len(grids.symmetries(Grid(2, 3, 1))) == 12
    assert grids.symmetries(Grid(3, 3, 1)).tolist() == [list(range(18))]


def test_every_estimate_is_listed():
    table = [[0, 2, 3], [5, 1, 4], [2, 2, 0]]
    found = [(g, *s) for games, signs in grids.estimates(np.array(table), 2, 5) for g, s in zip(games, signs)]
    moves = product(range(3), *[(-1, 0, 1)] * 3)
    assert found == [(g, *s) for g, *s in moves if all(0 <= r + 2 * k <= 5 for r, k in zip(table[g], s))]


def solved(grid):
    """For each game: the gap between its advantages, and its first joint action that ties with the benchmark."""
    m, n, steps = grid
    for payoffs in product([F(k, steps) for k in range(steps + 1)], repeat=grid.payoffs):
        rows = [list(payoffs[i : i + n]) for i in range(0, len(payoffs), n)]
        s, z, v = oracle.bargain(A := rows[:m], B := rows[m:])
        rivals = [(i, j) for i, j in product(range(m), range(n)) if (A[i][j], B[i][j]) != tuple(v)]
        ties = [(A, B, (i, j)) for i, j in rivals if min(A[i][j] - s[0], B[i][j] - s[1]) >= z]
        yield abs(v[0] - s[0] - v[1] + s[1]), ties[0] if ties else None


SOLVED = {grid: list(zip(*solved(grid))) for grid in (Grid(1, 2, 2), Grid(2, 2, 1), Grid(1, 1, 1))}


@pytest.mark.parametrize("grid", SOLVED)
def test_families_against_brute_force(grid, monkeypatch):
    gaps, ties = SOLVED[grid]
    groups = [gaps[i : i + 7] for i in range(0, len(gaps), 7)]
    assert list(families.geometry(grid, search)) == [(len(g), sum(map(bool, g)), max(g)) for g in groups]
    assert families.first_stage_tie(grid, search) in ([*filter(None, ties)] or [None])
    for game, tie in zip(np.concatenate(list(grids.games(grid, 0, grid.size))), ties):
        monkeypatch.setattr(grids, "games", lambda *_, game=game: [game[None]])
        assert families.first_stage_tie(grid, search) == tie


def test_a_family_checks_its_search():
    def lazy(games):
        return search(games._replace(A=games.A * 0))

    for family in (
        families.geometry(Grid(1, 1, 1), lazy),
        map(families.lower_bound, [2], [2], [F(1, 8)], [lazy]),
    ):
        with pytest.raises(Rejected):
            list(family)


def test_the_lower_bound_family():
    # The least gain is 1 - 2d at d = eps, when a0 and j fill one column.
    assert families.lower_bound(2, 3, F(3, 50), search) == (36, F(22, 25))
    for eps in F(2, 5), F(2**61 + 1, 2**63 - 1):
        assert families.lower_bound(2, 2, eps, search) == (16, 1 - 2 * eps)
    for eps in 0, F(1, 2), 1, F(-1, 8):
        with pytest.raises(Rejected, match="out of range"):
            families.lower_bound(2, 2, F(eps), search)


@pytest.mark.parametrize("step", [-1, 1])
@pytest.mark.parametrize(
    ("games", "place", "reason"),
    [
        *((4, column, "null game's maximin") for column in (-3, -2)),
        *((4, column, "null game's benchmark") for column in (1, 2)),
        (12, -3, "player 1's maximin"),
        (12, -2, "player 2's maximin"),
        *((12, column, "policy is not") for column in (5, 6)),
        (12, -1, "advantage is not"),
    ],
)
def test_each_statement_about_the_lower_bound_family_can_fail(games, place, reason, step, monkeypatch):
    """They are all true, so the answers are changed after their check."""

    def changed(batch, tables, check=batches.bargains):
        answer = check(batch, tables)
        if len(batch.A) != games:
            return answer
        rows = [table.copy() for table in tables]
        # Game 0 has a0 = 0 and j = 1, in one row, so d = 0. Game 1 has them in one column, so d = eps.
        rows[2][int(step > 0 and place == -2), place] += step
        return evidence.bargain(answer.game, *(lanes(table, games) for table in rows))

    monkeypatch.setattr(batches, "bargains", changed)
    with pytest.raises(Rejected, match=reason):
        families.lower_bound(2, 2, F(1, 8), search)


def test_the_games_of_the_lower_bound_family():
    asked = []
    families.lower_bound(2, 2, F(1, 8), lambda games: asked.append(games) or search(games))
    nulls, others = ([[F(int(r), g.den) for r in (*A, *B)] for A, B in zip(g.A, g.B)] for g in asked)
    half, more = F(1, 2), F(5, 8)
    assert (len(nulls), len(others)) == (4, 12) and nulls[1] == [half] * 5 + [1, half, half]
    assert others[0] == [half, more, half, half, 1, more, half, half]

"""The classifier against recorded answers and brute force."""

import json
from fractions import Fraction as F
from itertools import combinations
from pathlib import Path
from random import Random

import oracle
import pytest
from typer.testing import CliRunner

from certificates import check, dumps, loads
from exact.cli.commands import app
from exact.monitoring import classify

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases" / "monitoring.json"


def rank(rows):
    return oracle._rank([(list(map(F, row)), 0) for row in rows])


def least_norm(d, rows):
    """The least sup-norm of v with v . rows = d. Two actions' signals leave one free shift in each component."""
    from exact import linprog

    n = len(rows)
    bounded = [[s * (k == j) for j in range(n)] + [-1] for k in range(n) for s in (1, -1)]
    return linprog([0] * n + [1], bounded, [0] * 2 * n, [[*c, 0] for c in zip(*rows)], d, (None, None)).fun


def brute_force(loss, feedback):
    """From the vertices of the cells, and the ranks of signal matrices."""
    K, E = len(loss), len(loss[0])
    simplex = [([-F(i == j) for j in range(E)], F(0)) for i in range(E)]

    def minus(a, b):
        return [F(x) - F(y) for x, y in zip(loss[a], loss[b])]

    def signals(actions):
        return [[int(s == f) for s in feedback[c]] for c in actions for f in set(feedback[c])]

    def seen(pair, actions):
        return rank(signals(actions)) == rank([*signals(actions), minus(*pair)])

    total = [([F(1)] * E, F(1))]
    cells = [
        {tuple(u) for u in oracle.corners(E, simplex + [(minus(a, c), 0) for c in range(K)], total)}
        for a in range(K)
    ]

    def holding(u):
        return {a for a in range(K) if all(oracle.dot(minus(a, c), u) <= 0 for c in range(K))}

    pareto = [a for a in range(K) if rank(cells[a]) == E]
    faces = {
        (a, b): face for a, b in combinations(pareto, 2) if (face := [u for u in cells[a] if b in holding(u)])
    }
    near = [pair for pair, face in faces.items() if rank(face) == E - 1]
    local = all(seen(pair, set.intersection(*map(holding, faces[pair]))) for pair in near)
    globally, pointwise = all(seen(pair, range(K)) for pair in near), all(seen(pair, pair) for pair in faces)
    return (
        "trivial" if not near else "easy" if local else "hard" if globally else "hopeless",
        pareto,
        [a for a in range(K) if cells[a] and a not in pareto],
        [a for a in range(K) if not cells[a]],
        [pair for pair in combinations(range(K), 2) if not any(minus(*pair))],
        near,
        list(faces),
        globally,
        local,
        pointwise,
        max((least_norm(minus(*pair), signals(pair)) for pair in faces), default=0) if pointwise else None,
    ), max(len(holding(u) & set(pareto)) for cell in cells for u in cell)


def random_game(rng):
    K, E, top = rng.randint(1, 5), rng.randint(1, 4), rng.choice([1, 2, 2, 3, 50, 10**25])
    loss = [[F(rng.randint(0, top), top) for _ in range(E)] for _ in range(K)]
    if rng.random() < 0.4:  # the mean of two actions is degenerate, dominated or a duplicate
        loss.append([(x + y) / 2 for x, y in zip(rng.choice(loss), rng.choice(loss))])
    return loss, [
        [rng.choice("abcd"[:size]) for _ in range(E)] for size in rng.choices([1, 2, 2, 4], k=len(loss))
    ]


@pytest.mark.parametrize("seed", range(150))
def test_against_brute_force(seed):
    result = classify(*(game := random_game(Random(seed))))
    assert (result.answer, result.K_loc) == brute_force(*game)
    check(loads(dumps(result.certificate)))


def run(folder, document, *options):
    (folder / "game.json").write_text(json.dumps(document))
    return CliRunner().invoke(app, ["monitoring", str(folder / "game.json"), *map(str, options)])


@pytest.mark.skipif(not CASES.exists(), reason="the recorded cases are absent")
def test_recorded_cases(tmp_path):
    for case in json.loads(CASES.read_text()):
        answer = json.loads(run(tmp_path, {key: case[key] for key in ("loss", "feedback")}, "--json").stdout)
        assert {key: answer[key] for key in case["expected"]} == case["expected"], case["name"]


def test_the_limit_on_k_loc_leaves_the_class(tmp_path):
    game = {"loss": [[0, 1, 1], [1, 0, 1], [1, 1, 0]], "feedback": [["x", "y", "z"]] * 3}
    answer = json.loads(run(tmp_path, game, "--json", "--programs", 0, "--plot", tmp_path / "p.svg").stdout)
    assert (answer["class"], answer["K_loc"], answer["K_loc_at_least"]) == ("easy", None, 2)
    assert "action 2" in (tmp_path / "p.svg").read_text()


def test_a_number_is_one_symbol_however_it_is_written(tmp_path):
    assert "hopeless" in run(tmp_path, {"loss": [[0, 1], [1, 0]], "feedback": [[1, 1.0], [2, 2]]}).stdout


@pytest.mark.parametrize(
    ("game", "message"),
    [({"loss": [[0, 1]], "feedback": [[1]]}, "1x2"), ({"loss": [["x"]], "feedback": [[1]]}, "loss[0][0]")],
)
def test_bad_games(tmp_path, game, message):
    result = run(tmp_path, game)
    assert result.exit_code == 2 and message in result.stderr


def test_an_accent_is_one_symbol_however_it_is_saved():
    assert classify([[0, 1], [1, 0]], [["\u00e9", "e\u0301"], ["a", "a"]]).answer.kind == "hopeless"

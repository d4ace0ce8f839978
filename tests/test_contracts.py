"""Contracts against recorded answers and brute force."""

import json
from fractions import Fraction as F
from itertools import combinations
from pathlib import Path
from random import Random

import oracle
import pytest
from typer.testing import CliRunner

from certificates import check, dumps, loads
from certificates.contracts import TIES
from exact.cli.commands import app
from exact.contracts import best_contract, variation_budget

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases" / "contracts.json"
JUMP = {
    "rewards": [0, 1],
    "costs": [0, "1/2"],
    "distributions": [[1, 0], [0, 1]],
    "A": [[0], [1]],
    "b": [0, 0],
    "box": [[0, 1]],
}


class BruteForce:
    """From the definitions, at the vertices of the cells and at the centres of sets of them."""

    def __init__(self, instance):
        self.p, self.d = instance, len(instance.A[0])
        self.q, self.K = [row.fractions() for row in instance.distributions], len(instance.costs)
        # A changed certificate may have an unbounded range; a far box gives it vertices.
        far = [([s * (k == j) for k in range(self.d)], 10**90) for j in range(self.d) for s in (1, -1)]
        self.domain = [*zip(instance.G, instance.h), *far]

    def paid(self, i, x):
        return oracle.dot(self.q[i], [oracle.dot(row, x) + b for row, b in zip(self.p.A, self.p.b)])

    def agent(self, i, x):
        return self.paid(i, x) - self.p.costs[i]

    def principal(self, i, x):
        return oracle.dot(self.q[i], self.p.rewards.fractions()) - self.paid(i, x)

    def choice(self, x):
        favour = self.p.ties == "principal"
        return max(range(self.K), key=lambda i: (self.agent(i, x), favour * self.principal(i, x), -i))

    def walls(self, i):
        origin, axes = [0] * self.d, [[int(k == j) for k in range(self.d)] for j in range(self.d)]
        gaps = [[self.agent(c, x) - self.agent(i, x) for x in [origin, *axes]] for c in range(self.K)]
        return [([g - gap[0] for g in gap[1:]], -gap[0]) for gap in gaps]

    def corners(self, walls=()):
        return {tuple(x) for x in oracle.corners(self.d, self.domain + list(walls), [])}

    def answer(self):
        cells = [self.corners(self.walls(i)) for i in range(self.K)]
        size = dimension(self.corners())
        played = [i for i, cell in enumerate(cells) if cell and self.choice(centre(cell)) == i]
        full = [i for i, cell in enumerate(cells) if dimension(cell) == size and cell not in cells[:i]]
        shared = {
            (i, j): [x for x in cells[i] if self.agent(i, x) == self.agent(j, x)]
            for i, j in combinations(full, 2)
        }
        value = max(self.principal(i, x) for i in played for x in cells[i])
        tops = [
            centre(top) for i in played if (top := [x for x in cells[i] if self.principal(i, x) == value])
        ]
        return {
            "dimensions": list(map(dimension, cells)),
            "played": played,
            "K_full": len(full),
            "boundaries": [pair for pair, face in shared.items() if dimension(face) == size - 1],
            "optimal_value": value,
            "attained": any(self.principal(self.choice(x), x) == value for x in tops),
        }

    def confirm(self, answer):
        assert {key: getattr(answer, key) for key in self.answer()} == self.answer()
        assert self.principal(answer.action, answer.contract) == answer.optimal_value
        assert (self.choice(answer.contract) == answer.action) == answer.attained
        assert all(
            0 <= oracle.dot(row, x) + b <= 1 for x in self.corners() for row, b in zip(self.p.A, self.p.b)
        )
        tiny = F(1, 10**80)
        for x, jump in zip(answer.breakpoints or [], answer.jumps or []):
            assert jump == self.principal(self.choice([x + tiny]), [x]) - self.principal(
                self.choice([x - tiny]), [x]
            )


def dimension(points):
    return oracle._rank([([*x, F(1)], 0) for x in points]) - 1


def centre(points):
    return [sum(coordinates) / len(points) for coordinates in zip(*points)]


def random_instance(rng, d=None):
    d, m, K, top = (
        d or rng.choice([1, 1, 2, 2, 3]),
        rng.randint(2, 4),
        rng.randint(1, 5),
        rng.choice([1, 2, 2, 30]),
    )
    weights = [[rng.randint(0, top) + (j == k) for j in range(m)] for k in rng.choices(range(m), k=K)]
    instance = {
        "rewards": [F(rng.randint(0, top), top) for _ in range(m)],
        "costs": [F(rng.randint(0, top), 8 * top) for _ in range(K)],
        "distributions": [[F(w, sum(row)) for w in row] for row in weights],
        "A": [[F(rng.randint(-1, 1), 2 * d) for _ in range(d)] for _ in range(m)],
        "b": [F(1, 2)] * m,
        "box": [[0, 1]] * d,
    }
    shape = rng.choice([None, None, ([[1] * d], [1]), ([[1] * d, [-1] * d], ["1/2", "-1/2"])])
    return instance | ({"polytope": dict(zip("Gh", shape))} if shape else {})


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("seed", range(60))
def test_against_brute_force(seed, ties):
    solution = best_contract(random_instance(Random(seed)), ties)
    check(loads(dumps(solution.certificate)))
    (truth := BruteForce(solution.certificate.instance)).confirm(solution.answer)
    for x in truth.corners():
        assert solution.utility(x) == truth.principal(truth.choice(x), x) <= solution.answer.optimal_value


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("seed", range(15))
def test_variation_against_one_sided_limits(seed, ties):
    rng = Random(seed)
    pair = [
        best_contract({**random_instance(rng, 1), "polytope": {"G": [[1]], "h": [1]}}, ties) for _ in range(2)
    ]
    one, other = truths = [BruteForce(solution.certificate.instance) for solution in pair]
    marks = {x for truth in truths for i in range(truth.K) for (x,) in truth.corners(truth.walls(i))}
    near = [(x, [x + side * F(1, 10**40)]) for x in marks for side in (-1, 0, 1)]
    gaps = [
        abs(one.principal(one.choice(y), [x]) - other.principal(other.choice(y), [x]))
        for x, y in near
        if 0 <= y[0] <= 1
    ]
    assert variation_budget([*pair, pair[1], pair[0]]) == 2 * max(gaps)


def run(folder, documents, *options):
    for k, document in enumerate(documents):
        (folder / f"{k}.json").write_text(json.dumps(document, default=str))
    paths = [folder / f"{k}.json" for k in range(len(documents))]
    return CliRunner().invoke(app, ["contract", *map(str, [*paths, *options])], catch_exceptions=False)


@pytest.mark.skipif(not CASES.exists(), reason="the recorded cases are absent")
@pytest.mark.parametrize("ties", TIES)
def test_recorded_cases(tmp_path, ties):
    for case in json.loads(CASES.read_text()):
        expected = case.pop("expected")
        expected |= expected.pop("ties")[ties]
        answer = json.loads(run(tmp_path, [case], "--json", "--ties", ties).stdout)
        assert {key: answer[key] for key in expected} == expected, case["name"]


def test_a_tiny_change_of_cost_spends_half_the_budget(tmp_path):
    answer = json.loads(run(tmp_path, [JUMP, JUMP | {"costs": [0, "0.500001"]}], "--json").stdout)
    assert answer["variation_budget"] == "1/2" and answer["instances"][0]["jumps"] == ["1/2"]


@pytest.mark.parametrize("d", [1, 2])
def test_plots(tmp_path, d):
    assert run(tmp_path, [random_instance(Random(3), d)], "--plot", tmp_path / "p.svg").exit_code == 0
    assert "action" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"box": [[0, 2]]}, "outcome 1 rises above 1"),
        ({"b": ["-1e-30", 0]}, "outcome 0 falls below 0"),
        ({"box": [[1, 0]]}, "empty"),
        ({"distributions": [[1, 0], [0, "0.9"]]}, "distributions[1] sums to 9/10"),
        ({"costs": [0]}, "one for each action"),
        ({"cost": [0]}, "did you mean 'costs'"),
    ],
)
def test_bad_instances(tmp_path, change, message):
    result = run(tmp_path, [JUMP | change])
    assert result.exit_code == 2 and message in result.stderr

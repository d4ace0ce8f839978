import csv
import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from io import StringIO
from pathlib import Path
from random import Random
from statistics import mean, variance

import numpy as np
import oracle
import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from exact import Game
from exact.cli.commands import app
from exact.population import Schedule, schedule
from exact.reports import bit_lengths, length_games, peers, running_times, tabular, timing
from exact.reports.tabular import Group, Measure, Table

TEXTS = [
    "=1+1",
    "$x_1$",
    "a|b",
    "[red]",
    "*a*",
    "-1",
    " @x",
    r"\input{a}\|",
    "<b>&amp;",
    "50% #1 ~^`",
    '"a,b"',
]
TEXTS += ["[a](b)", "café β 日本"]
AWKWARD = Table("[a]_$", ["=text", "n"], [[text, -1] for text in TEXTS], "100% & more")

# A small run, with the parts of POSIX that it is told to do without.
SCRIPT = """
import os, sys
if sys.argv.pop(1) == "bare":
    for name in "fork", "sched_setaffinity", "sched_getaffinity":
        vars(os).pop(name, None)
    sys.modules["resource"] = None
from exact.cli import main
from exact.reports import bit_lengths, running_times, timing
timing.SAMPLE = 1e-9
bit_lengths.QUICK = bit_lengths.Scope([(2, 2), (3, 3)], [3], [4, 8], [2], [1], [4, 100, 1000], 3)
running_times.QUICK = running_times.Scope([2, 3], [4, 8], 1, 1, 60)
running_times.FIT_FROM = 2
main()
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """The folder and the JSON of a run here, and of one without fork and affinity."""
    found = {}
    for platform in "usual", "bare":
        out = tmp_path_factory.mktemp(platform) / "new" / "folder"
        command = [sys.executable, "-c", SCRIPT, platform, "tables", "--json", "--seed", "7", "--out", out]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        found[platform] = out, json.loads(done.stdout)
    return found


@pytest.fixture(scope="module")
def rows():
    return [
        bit_lengths.measure(case, bit_lengths.QUICK.games, 0) for case in bit_lengths.cases(bit_lengths.QUICK)
    ]


def test_markdown_shows_text_as_it_is():
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(tabular.as_markdown(AWKWARD))
    spans = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for span in spans for child in span} == {"text"}
    shown = ["".join(child.content for child in span) for span in spans]
    assert shown[:4] == [AWKWARD.title, AWKWARD.note, "=text", "n"]
    assert shown[4::2] == [text.strip() for text in TEXTS]
    assert r"\$x\_1\$" in tabular.as_markdown(AWKWARD)  # GitHub reads mathematics too


def test_csv_holds_no_formula_and_leaves_numbers_alone():
    head, *body = csv.reader(StringIO(tabular.as_csv(AWKWARD)))
    assert head == ["'=text", "n"]
    assert body == [["'" * (text in ("=1+1", "-1", " @x")) + text, "-1"] for text in TEXTS]


def test_programs_get_numbers_and_people_get_text():
    table = Table("t", ["a", Group("b", ["low", "high"]), "c"], [[Measure(0.002, "2 ms"), [1, 3], None]])
    assert tabular.records(table) == [{"a": 0.002, "b low": 1, "b high": 3, "c": None}]
    assert tabular.as_csv(table).splitlines() == ["a,b low,b high,c", "0.002,1,3,"]
    assert tabular.as_markdown(table).splitlines()[-2:] == ["|--:|--:|---|", "| 2 ms | 1 / 3 |  |"]


def test_latex_spells_out_markup():
    lines = tabular.as_latex(AWKWARD).splitlines()
    assert {r"\$x\_1\$ & -{}1 \\", r"a\textbar{}b & -{}1 \\", r"{[}red{]} & -{}1 \\"} <= set(lines)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_and_fits_the_page(runs, rows, tmp_path):
    every_character = Table("t", ["c"], [[chr(c)] for c in range(0x400)])
    tables = [AWKWARD, every_character, *bit_lengths.tables(rows, 9, 0).values()]
    (tmp_path / "awkward.tex").write_text(tabular.latex_document(tables), encoding="ascii")
    for source in tmp_path / "awkward.tex", runs["usual"][0] / "tables.tex":
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", source]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
        assert "Overfull \\hbox" not in done.stdout


def test_lengths_of_a_game_solved_by_hand():
    # Maximin (2/3, 1/2) by (1/3, 2/3) and halves; z = 1/9 at (7/9, 11/18) by the policy (7/18, 11/18).
    # Player 2's floor is 11/18 - 1/16 = 79/144, which leaves 65/72 to player 1.
    game = Game([[2, 0], [0, 1]], [[0, 1], [1, 0]])
    expected = [3, 3, 18, 18, 9, 144, 144]
    assert list(bit_lengths.output_lengths(game, Fraction(1, 64))) == [x.bit_length() for x in expected]


def test_a_row_agrees_with_the_oracle():
    games = [length_games.near_bound(Random(seed), 3, 8) for seed in range(3)]
    source = iter(games)
    row = bit_lengths.measure(bit_lengths.Case("given", (3, 3), {}, lambda rng: next(source)), 3, 0)
    points = [oracle.bargain(game.A, game.B)[2] for game in games]
    sizes = sorted(max(max(abs(x.numerator), x.denominator) for x in p).bit_length() for p in points)
    assert row.outputs["point"] == (sizes[1], sizes[2], 2 * (2 * 8 + 5) + 2 * 8 + 2)


def test_bounds_hold_and_hadamard_games_come_near_them(rows):
    for row in rows:
        for typical, largest, bound in row.outputs.values():
            assert typical <= largest <= bound
            if row.case.family == "Hadamard" and row.beta == 256:
                assert largest > 0.98 * bound


@pytest.mark.parametrize("k", bit_lengths.FULL.hadamard_sides)
def test_bordered_cores_are_hadamard_matrices(k):
    H = np.pad(length_games.hadamard_core(k), (1, 0), constant_values=1)
    assert np.array_equal(H @ H.T, (k + 1) * np.eye(k + 1))


@pytest.mark.parametrize("q", [5, 10**12])
def test_sample_means_have_the_mean_and_variance_of_q_rounded_rewards(q):
    rng, levels = Random(0), 2**9
    means = [length_games.sample_mean(rng, 100, Schedule(0, q, 0, 10)) * 2**10 for _ in range(2000)]
    expected = Fraction(levels**2 - 1, 12 * q)
    assert all((x * q).denominator == 1 for x in means)
    assert (mean(means) - 100 - Fraction(levels - 1, 2)) ** 2 < 16 * expected / len(means)
    assert 0.85 < variance(means) / expected < 1.15


@pytest.mark.parametrize("problem", [(1, 4, 40), (6, 4, 4), (10**6, 16, 10**9)])
def test_the_tolerance_is_the_least_that_covers_sampling_and_rounding(problem):
    plan = schedule(*problem)
    eta, rho = length_games.tolerance(plan), Fraction(1, 2**plan.b)
    assert (eta - 2 * rho) ** 2 < Fraction(plan.ell, 2 * plan.q) <= (eta - rho) ** 2


def test_the_docs_hold_the_current_bit_lengths(rows):
    page = (Path(__file__).parents[1] / "docs" / "tables.md").read_text(encoding="utf-8")
    for table in bit_lengths.tables(rows, bit_lengths.QUICK.games, 0).values():
        assert tabular.as_markdown(table) in page


def test_the_fit_recovers_a_power_law():
    grid = running_times.cases(running_times.QUICK)
    rows = [running_times.Row(k, b, {"step": k**3 * b**0.5 if k >= 10 else 1}, {}) for k, b in grid]
    assert running_times.exponents(rows, "step") == pytest.approx((3, 0.5))


def test_every_table_is_written_as_the_json_has_it(runs):
    out, report = runs["usual"]
    assert sorted(map(str, out.iterdir())) == report["files"]
    for stem, records in report["tables"].items():
        written = csv.DictReader(StringIO((out / f"{stem}.csv").read_text(encoding="utf-8")))
        assert list(written) == [{key: str(value) for key, value in row.items()} for row in records]
    assert [row["T"] for row in report["tables"]["empirical-bit-lengths"]] == [100, 1000]
    assert (out / "running-times.png").read_bytes().startswith(b"\x89PNG")


def test_bit_lengths_depend_on_the_seed_alone(runs):
    for name in "bit-lengths.csv", "empirical-bit-lengths.tex", "bit-lengths.png":
        assert (runs["usual"][0] / name).read_bytes() == (runs["bare"][0] / name).read_bytes()
    case = list(bit_lengths.cases(bit_lengths.QUICK))[4]
    assert bit_lengths.measure(case, 3, 0) != bit_lengths.measure(case, 3, 1)


def test_peers_are_timed_only_where_they_can_be_stopped(runs):
    usual, bare = (list(report["tables"]["peers"][0])[3:] for _, report in runs.values())
    assert usual == [
        "exact",
        *(name for name in peers.NAMES if peers.installed(name) and hasattr(os, "fork")),
    ]
    assert bare == ["exact"]
    assert "not pinned" in runs["bare"][1]["setting"]


@pytest.mark.parametrize(
    ("answers", "failure", "shown"), [([], "", "over 2 s"), ([], "crash", "failed"), ([9], "", "wrong")]
)
def test_a_peer_that_is_slow_fails_or_disagrees(monkeypatch, answers, failure, shown):
    monkeypatch.setattr(timing, "SAMPLE", 0)
    monkeypatch.setattr(timing, "CAN_FORK", True)
    monkeypatch.setattr(timing, "child_time", float)
    monkeypatch.setattr(peers, "installed", lambda name: name == "lrs")
    monkeypatch.setattr(peers, "race", lambda forms, *_: [peers.Result(forms[0], answers, 2, failure)])
    scope = running_times.Scope([2], [4], 1, 1, 2)
    assert [times["lrs"] for times in running_times.measure(2, 4, scope, 0).calls.values()] == [shown] * 2


@pytest.mark.parametrize("name", ["file", "file/folder"])
def test_a_bad_folder_is_refused_before_any_work(tmp_path, name):
    (tmp_path / "file").write_text("kept")
    result = CliRunner().invoke(app, ["tables", "--out", str(tmp_path / name)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: --out: ")
    assert (tmp_path / "file").read_text() == "kept"

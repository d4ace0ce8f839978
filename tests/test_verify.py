"""`exact verify`, its reports, and the committed index."""

import json
from fractions import Fraction as F
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from certificates import families
from exact.cli.commands import app
from exact.games.batch_search import search
from exact.suite import enumerated
from exact.suite.claims import Claim, Finding, Report

INDEX = Path(__file__).resolve().parents[1] / "proofs_index.md"


def verify(*arguments):
    return CliRunner().invoke(app, ["verify", *map(str, arguments)], catch_exceptions=False)


def test_the_whole_run_and_its_index(tmp_path):
    result = verify("--json", "--junit", tmp_path / "run.xml", "--index", tmp_path / "index.md")
    assert result.exit_code == 0
    status = {claim["id"]: claim["status"] for claim in json.loads(result.stdout)["claims"]}
    assert (status["sweep-stability"], status["control-bound-5"]) == ("checked", "refuted")
    report = ElementTree.parse(tmp_path / "run.xml")
    assert [case.get("name") for case in report.iter("testcase")] == list(status)
    assert not list(report.iter("failure"))
    stale = (tmp_path / "index.md").read_bytes() != INDEX.read_bytes()
    assert not stale, "run: exact verify --index proofs_index.md"


def test_a_wrong_solver_fails_the_run(monkeypatch, tmp_path):
    def wrong(games):
        first, second, points = search(games)
        points[-1, -1] += 1
        return first, second, points

    monkeypatch.setattr(enumerated, "search", wrong)
    result = verify("geometry-2x2", "control-large-epsilon", "--junit", tmp_path / "run.xml")
    assert result.exit_code == 1 and result.stdout.count("FAIL") == 2 and "undecided" in result.stdout
    assert len(list(ElementTree.parse(tmp_path / "run.xml").iter("failure"))) == 2


@pytest.mark.parametrize(("control", "status"), [(True, "checked"), (False, "refuted"), (True, "undecided")])
def test_surprises_do_not_pass(control, status):
    assert not Report(Claim("c", "", None, control), Finding(status, ""), 0).passed


def test_an_unknown_claim():
    result = verify("sweep-stabilty")
    assert result.exit_code == 2 and "sweep-stability" in result.stderr


@pytest.mark.parametrize(("m", "n", "gain"), [(2, 2, F(4, 5)), (2, 5, F(4, 5)), (3, 2, 1)])
def test_the_least_gain_is_one_minus_two_eps_with_two_rows(m, n, gain):
    assert families.lower_bound(m, n, F(1, 10), search) == ((m * n) ** 2, gain)

"""No way of writing a claims file gets a false claim proved, or a true one refuted."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from exact.cli.commands import app
from exact.prover.claims import own_claims
from exact.suite.deduced import Finding, stored


@pytest.fixture
def run(tmp_path):
    def invoke(command, text, *options):
        (tmp_path / "c.toml").write_text(text.replace("; ", "\n"))
        result = CliRunner().invoke(app, [command, str(tmp_path / "c.toml"), "--json", *options])
        return result.stderr if result.exit_code == 2 else json.loads(result.stdout)

    return invoke


def statuses(answer):
    return [claim["status"] for claim in answer["claims"]]


def constant(stated):
    return f'[[constant]]; name = "c"; stated = "{stated}"; better = "smaller"; '


def test_a_variable_cannot_capture_a_name_in_a_constant(run):
    claim = '[[claim]]; id = "a"; variables = ["e"]; given = ["0 < e < 1"]; show = "c > 1"'
    assert "the constant c uses e" in run("prove", constant("1/e") + claim)
    assert statuses(run("prove", constant("1e-3") + claim)) == ["refuted"]


def test_a_claim_that_is_meant_to_be_false_is_not_proved_from_a_false_lemma(run):
    claim = '[[claim]]; variables = ["x"]; show = "x^2 != 2"; '
    text = f'{claim}id = "a"; {claim}id = "b"; uses = ["a"]; expect = "refuted"'
    assert "proved" not in statuses(run("prove", text, "--time-limit", "1/2"))


def test_a_citation_does_not_follow_its_constant(run):
    text = (
        '[symbols]; r = "five"; '
        + constant("8")
        + '[[claim]]; id = "book"; show = "r <= c"; cited = "a book"; '
    )
    text += '[[claim]]; id = "a"; show = "r <= c"; uses = ["book"]; [[claim]]; id = "b"; show = "c >= 1"'
    assert run("audit", text)["constants"]["c"]["best"] is None
    assert run("audit", text.partition('[[claim]]; id = "b";')[0])["constants"]["c"]["best"] == "8"
    assert statuses(run("audit", text, "--set", "c=8")) == ["cited", "proved", "proved"]
    assert statuses(run("audit", text, "--set", "c=2")) == ["undecided", "undecided", "proved"]


def test_a_users_symbols_are_not_those_of_the_stability_lemma(run):
    text = '[symbols]; eta = "a rate"; deficit = "a budget"; kappa = "a ratio"; '
    text += '[[claim]]; id = "a"; given = ["eta > 0", "kappa >= 0"]; show = "deficit <= eta"'
    assert statuses(run("prove", text)) == ["undecided"]
    ours = own_claims().claims["stability-below-7"]
    assert stored(ours).game and isinstance(stored(replace(ours, built_in=False)), Finding)


def test_a_tower_of_powers_is_refused(run):
    assert "past the limit" in run(
        "prove", '[[claim]]; id = "a"; show = "max(max(pi^1000, 1)^1000, 1)^1000 > 0"'
    )

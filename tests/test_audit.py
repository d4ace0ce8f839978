"""The stored proofs, the chain between them, and `exact audit`."""

import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction as F
from functools import partial

import oracle
import pytest
from typer.testing import CliRunner

from certificates import Rejected, check, dumps, loads
from exact.cli.commands import app
from exact.prover.claims import OWN_PROOFS, Library, add_claim, own_claims
from exact.suite.audit import entries
from exact.suite.claims import Finding
from exact.suite.deduced import Deduction, stored
from exact.suite.definitions import evaluate

LIBRARY = own_claims()


def audit(*settings):
    result = CliRunner().invoke(
        app, ["audit", "--json", *(f"--set={s}" for s in settings)], catch_exceptions=False
    )
    return result.exit_code, json.loads(result.stdout) if result.stdout else result.stderr


@pytest.fixture(scope="module")
def table():
    return entries(Deduction(LIBRARY))


def test_the_headline_constants(table):
    assert (table["stability"].stated, table["stability"].best) == (8, 7)
    assert (table["relaxation"].stated, table["relaxation"].best) == (4, 2)
    assert 2 + 8 * 2**0.5 < table["C"].stated < 13.3138 and table["C"].best <= F(9, 2)
    assert 0.007098 < table["c"].stated < 0.75 ** (1 / 3) / 128 and table["c"].best >= F(1, 40)
    for entry in table.values():
        sign = 1 if entry.better == "smaller" else -1
        assert sign * entry.best <= sign * entry.stated and entry.dependents
        assert entry.witnessed is None or sign * entry.witnessed < sign * entry.best


@pytest.mark.parametrize("name", LIBRARY.constants)
def test_past_its_best_value_a_constant_is_rejected(name, table):
    """The value is changed inside the certificates too, so that only the rules can object."""
    entry = table[name]
    past = entry.witnessed or entry.best * (F(99, 100) if entry.better == "smaller" else F(101, 100))
    verdicts = []
    for claim in [entry.best_claim, *entry.dependents]:
        proof = None if LIBRARY.claims[claim].assumed else loads((OWN_PROOFS / f"{claim}.json").read_bytes())
        if proof and name in dict(proof.statement.let):
            let = [(key, str(past) if key == name else text) for key, text in proof.statement.let]
            try:
                check(proof._replace(statement=proof.statement._replace(let=let)))
                verdicts.append("accepted")
            except Rejected:
                verdicts.append("rejected")
    assert verdicts[0] == "rejected"


@pytest.mark.parametrize("settings", [["stability=7"], ["relaxation=2", "stability=5"], ["C=9/2", "c=1/40"]])
def test_values_that_survive(settings):
    code, answer = audit(*settings)
    assert code == 0 and "proved" in {claim["status"] for claim in answer["claims"]}
    if settings == ["stability=7"]:
        assert float(F(answer["constants"]["C"]["value"])) == pytest.approx(2 + 7 * 2**0.5, rel=1e-5)


@pytest.mark.parametrize(
    ("settings", "bound"),
    [
        (["stability=699/100"], F(699, 100)),
        (["relaxation=19/10"], 8),
        (["relaxation=3", "stability=5.9"], F(59, 10)),
    ],
)
def test_values_that_a_game_refutes(settings, bound):
    code, answer = audit(*settings)
    [game] = [claim["witness"] for claim in answer["claims"] if claim["status"] == "refuted"]
    A, B, *estimate = (
        [list(map(F, row)) for row in game[key]] for key in ("A", "B", "estimated_A", "estimated_B")
    )
    eta = F(game["eta"])
    assert code == 1 and oracle.worst_deficit((A, B), estimate, eta, F(game["kappa"])) > bound * eta


@pytest.mark.parametrize("setting", ["stabilty=7", "stability", "stability=x", "stability=1/0"])
def test_bad_settings(setting):
    code, message = audit(setting)
    assert code == 2 and "--set" in message


def test_a_claim_falls_with_its_lemma():
    def without(claim):
        return Finding("undecided", "lost") if claim.id == "crossing" else stored(claim)

    deduction = Deduction(LIBRARY, without)
    statuses = [deduction.finding(name).status for name in ("uniqueness", "stability", "upper-bound")]
    assert statuses == ["proved", "undecided", "undecided"]


def test_a_certificate_of_another_statement_does_not_count():
    assert Deduction(own_claims({"stability": "6"})).finding("stability").status == "undecided"
    swapped = Deduction(LIBRARY, lambda claim: stored(LIBRARY.claims["gain-factor"]))
    assert swapped.finding("small-step").status == "undecided"


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("def-error", "<= eta", "<= eta/2"),
        ("def-second-stage", "<=", "<"),
        ("def-feasible", "kappa*eta", "kappa*eta/2"),
        ("def-lean", "== t", "== 1 - t"),
    ],
)
def test_a_wrong_definition_shows(name, right, wrong):
    claim = LIBRARY.claims[name]
    show = [text.replace(right, wrong) for text in claim.statement.show]
    assert evaluate(replace(claim, statement=claim.statement._replace(show=show))).status == "refuted"


def test_replay_needs_no_search():
    script = (
        "import sys, certificates.command as c; assert c.run(sys.argv[1:], True) == 0; print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *OWN_PROOFS.glob("*.json")], capture_output=True, text=True
    )
    assert done.returncode == 0 and not {"exact", "sympy", "cvxopt"} & set(
        done.stdout.splitlines()[-1].split()
    )
    command = [sys.executable, "-X", "importtime", "-m", "exact", "verify", "upper-bound", "lower-bound"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and not any(
        name in done.stderr for name in ("sympy", "cvxopt", "prover.search")
    )


def test_a_stored_certificate_is_checked(tmp_path):
    proof = stored(LIBRARY.claims["gain-factor"])
    (tmp_path / "gain-factor.json").write_text(dumps(proof._replace(steps=[])))
    finding = Deduction(LIBRARY, partial(stored, folder=tmp_path)).finding("gain-factor")
    assert finding.status == "undecided" and "rejected" in finding.covered


def test_a_long_chain_of_lemmas():
    library = Library()
    for i in range(sys.getrecursionlimit()):
        add_claim(library, {"id": f"c{i}", "cited": "a book", "uses": [f"c{i - 1}"] if i else []}, "")
    assert Deduction(library).finding(f"c{i}").status == "cited"


@pytest.mark.parametrize(("stated", "code"), [("1e5000", 0), ("exp(9999)", 0), ("exp(20000)", 2)])
def test_a_huge_constant(tmp_path, stated, code):
    claim = 'id = "a"\nvariables = ["x"]\ngiven = ["0 <= x <= 1"]\nshow = "x <= k"'
    (path := tmp_path / "claims.toml").write_text(f'[[claim]]\n{claim}\nconstants = {{ k = "{stated}" }}')
    result = CliRunner().invoke(app, ["audit", str(path), "--json"])
    assert result.exit_code == code
    assert (
        "too large" in result.stderr if code else json.loads(result.stdout)["constants"]["k"]["best"] == "1"
    )

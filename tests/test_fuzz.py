"""Whatever text a parser is given, only its documented error comes out."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from forging import mutated
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from certificates import Rejected, describe, loads
from certificates.context import Context
from certificates.expressions import facts
from certificates.terms import variable
from exact.cli.commands import app
from exact.games.nfg import parse_nfg
from exact.games.spreadsheet import parse_csv
from exact.numbers import rational

STORED = sorted((Path(__file__).parent / "stored").glob("*.json"))
NFG = 'NFG 1 R "t" { "a" "b" } { { "x" "y" } { "z" } } "c" { { "o" 1, 2/3 } { "" -1.5 4e1 } } 1 0'
PIECES = [
    *'{}[]()",:;|^*/+-.<>=\\\n ',
    "0",
    "1",
    "e",
    "x",
    "1e999",
    "null",
    "log(",
    "min(",
    "sqrt(",
    "\u00b2",
    "\0",
]
many = settings(max_examples=500)


def damaged(*texts):
    """A valid text with a few stretches replaced."""

    def splice(text, edits):
        for place, length, new in edits:
            start = place % (len(text) + 1)
            text = text[:start] + new + text[start + length :]
        return text

    edit = st.tuples(
        st.integers(0, 10**4), st.integers(0, 4), st.sampled_from(["", *PIECES]) | st.text(max_size=2)
    )
    return st.builds(splice, st.sampled_from(texts), st.lists(edit, min_size=1, max_size=4))


@many
@given(damaged(*(path.read_text() for path in STORED)))
def test_certificates(text):
    with suppress(Rejected):
        assert describe(loads(text)).endswith(".")


@many
@given(
    damaged(NFG, 'NFG 1 R "" { "1" "2" } { 2 1 } 1 2 3 4', "row,column,row_payoff,column_payoff\na,b,1,2\n")
)
def test_game_files(text):
    for parse in parse_nfg, parse_csv:
        with suppress(ValueError):
            assert min(parse(text).shape) > 0


@many
@given(damaged("-12/34", "0.25", "1e-3"))
def test_numbers(text):
    try:
        assert rational(text, "here").denominator > 0
    except ValueError as error:
        assert str(error).startswith("here: ")


@many
@given(damaged("0 < -log(1 - 4*x^2)/2 <= max(x, 1e-3)^(2/3)", "ceil(exp(2))^-1 != |x|"))
def test_expressions(text):
    with suppress(Rejected):
        for fact in facts(text, {"x": variable("x")}):
            assert Context().sign(fact.term)


def test_verdicts_are_the_same_under_optimisation(tmp_path):
    rng = Random(0)
    for k in range(400):
        (tmp_path / f"{k}.json").write_text(
            json.dumps(mutated(json.loads(rng.choice(STORED).read_text()), rng))
        )
    plain, optimised = (
        subprocess.run(
            [sys.executable, *flag, "-m", "certificates", "--json", *tmp_path.iterdir()], capture_output=True
        )
        for flag in ([], ["-O"])
    )
    statuses = {entry["status"] for entry in json.loads(plain.stdout)["certificates"]}
    assert plain.stdout == optimised.stdout and statuses == {"accepted", "rejected", "unreadable"}


@pytest.mark.parametrize(
    "digits", ["1" * 1_000_001, "1/" + "1" * 1_000_001], ids=["numerator", "denominator"]
)
def test_the_limit_on_digits(digits):
    document = json.loads((STORED[0].parent / "v1-maximin.json").read_text())
    with pytest.raises(Rejected, match="limit"):
        loads(json.dumps(document | {"value": digits}))


CLAIM = '[[claim]]\nid = "a"\nvariables = ["x", "y", "z"]\nshow = "{} >= 0"'
OVERSIZED = {
    "solve e.toml": "A = [[1e999999999]]\nB = [[1]]",
    "solve n.json": "[" * 200_000,
    "solve n.toml": "A = " + "[" * 200_000,
    "solve k.toml": "a." * 100_000 + "a = 1",
    "solve i.toml": "A = {" + "a." * 100_000 + "a = 1}",
    "solve h.nfg": 'NFG 1 R "" { "1" "2" } { 1000000000 1000000000 } 1 2',
    "check n.json": "[" * 200_000,
    "prove p.toml": CLAIM.format("x^(10^9)"),
    "prove t.toml": CLAIM.format("2^2^2^2^2^2^2"),
    "prove w.toml": CLAIM.format("(x + y + z + 1)^1000"),
    "prove d.toml": CLAIM.format("((x^1000)^1000)^1000"),
}


@pytest.mark.parametrize("command", OVERSIZED)
def test_oversized_input_is_refused(command, tmp_path):
    name, file = command.split()
    (tmp_path / file).write_text(OVERSIZED[command])
    result = CliRunner().invoke(app, [name, str(tmp_path / file)], catch_exceptions=False)
    assert result.exit_code == 2 and result.stderr.count("\n") == 1

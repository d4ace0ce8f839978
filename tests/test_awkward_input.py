"""Every command that reads a file, on awkward labels, long numbers and files as people save them."""

import json
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from exact import numbers
from exact.cli.commands import app
from exact.text import aligned, markdown

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SOCIETY = 'N = 1\nT = 8\n[[types]]\nmass = 1\nfamily = "null"\n'
CLAIM = '[[claim]]\nid = "a"\nvariables = ["x"]\n'
SAMPLES = {
    "solve": (EXAMPLES / "chicken.toml").read_text(),
    "monitoring": (EXAMPLES / "spam.toml").read_text(),
    "contract": (EXAMPLES / "jump.toml").read_text(),
    "simulate": SOCIETY + 'name = "café"',
    "prove": CLAIM + 'cited = "Bézout"',
}
LONG = "7" * 5000
LABEL = "=1+1 [red] $x_1$ a|b <b> \\input{x} ../x \x1b[2J\0"
SHOWN = LABEL[:-5] + r"\x1b[2J\x00"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, text, *options, name="a.toml", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return CliRunner().invoke(app, [command, name, *options], catch_exceptions=False)


@pytest.mark.parametrize("command", SAMPLES)
def test_files_from_windows(command):
    def answer(result):
        assert result.exit_code == 0
        return [line for line in result.stdout.splitlines() if '"seconds"' not in line]

    clean = answer(run(command, text := SAMPLES[command], "--json"))
    for name, form in ("a.toml", text), ("a.JSON", json.dumps(tomllib.loads(text), ensure_ascii=False)):
        saved = f"\n{form}\n\n".replace("\n", "\r\n")
        assert answer(run(command, saved, "--json", name=name, encoding="utf-8-sig")) == clean
        refused = run(command, saved, name=name, encoding="utf-16")
        assert refused.exit_code == 2 and "save it with the encoding UTF-8" in refused.stderr


@pytest.mark.parametrize(
    ("command", "name", "text", "message"),
    [
        ("solve", "a.toml", "# a game\nA =\N{NO-BREAK SPACE}[[1]]", r"A =\xa0[[1]]"),
        ("solve", "a.json", '{"A": [[1]],\n}', r"]],\n}"),
        ("solve", "a.json", "```json\n{}\n```", "near '```json"),
        ("solve", "a.toml", f"A = {LONG}\nB = [[1]]", "A: expected a list, found '777"),
        ("solve", "a.json", f'{{"A": [[[{LONG}]]], "B": [[1]]}}', "A[0][0]: expected a number"),
        ("solve", "a.toml", f"A = [[0x{'f' * 900_000}]]\nB = [[1]]", "more than 1,000,000 digits"),
        ("prove", "a.toml", f"claim = [[{LONG}]]", "expected a table"),
        ("simulate", "a.toml", SOCIETY + "name = [1]", "type 1: name: expected text"),
        ("simulate", "a.toml", SOCIETY + '[[types]]\nmass = 1\ngame = "absent.nfg"', "masses sum to 2"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_message_names_the_cause(command, name, text, message):
    result = run(command, text, name=name)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1) and message in result.stderr


def test_short_text_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(numbers, "MAX_VECTOR_BITS", 50_000)
    assert "B[0][0]: the numbers up to here pass" in run("solve", "A = [[1e10000]]\nB = [[1e10000]]").stderr


def test_options_are_refused_before_the_work():
    claims = CLAIM + 'show = "x^2 >= k"\nconstants = {k = -1}'
    assert "at least 1e-100" in run("audit", claims, "--precision", "1e-9999").stderr
    assert "--out: a.toml is a file" in run("prove", claims, "--out", "a.toml").stderr
    for command in "monitoring", "contract":
        assert "must end in .png" in run(command, "not read", "--plot", "a.bmp").stderr


@pytest.mark.parametrize("command", ["monitoring", "contract"])
def test_long_answers_are_printed_plotted_and_checked(command):
    text = SAMPLES[command].replace("[0, 1]", f"[0, {LONG}]", 1)
    result = run(command, text, "--json", "--certificate", "c.json", "--plot", "p.svg")
    assert result.exit_code == 0 and max(map(len, result.stdout.split())) > 4300
    assert ("in units of 1e4999" in Path("p.svg").read_text()) == (command == "contract")
    assert CliRunner().invoke(app, ["check", "c.json"]).exit_code == 0


def test_labels_stay_text():
    quoted = json.dumps(LABEL)
    assert SHOWN in run("simulate", f"{SOCIETY}name = {quoted}").stdout
    assert SHOWN in run("prove", f"{CLAIM}cited = {quoted}\nsays = {quoted}", "--junit", "j.xml").stdout
    assert ElementTree.parse("j.xml").findtext(".//system-out") == f"{SHOWN}\ncited: {SHOWN}"
    assert r"in \x1b[2J." in run("prove", CLAIM + 'show = "x^2 >= 0"', "--out", "\x1b[2J").stdout
    assert "an id has" in run("prove", 'claim = [{id = "../x", show = "1 > 0"}]').stderr
    assert markdown("K*T*n <b>") == r"K\*T\*n \<b\>"


def test_columns_line_up_on_the_screen():
    assert aligned(["日本", "e\N{COMBINING ACUTE ACCENT}", "\n"]) == ["日本", "e\u0301   ", "\\n  "]


def test_a_type_without_a_name():
    document = {"N": 1, "T": 8, "types": [{"mass": 1, "family": "noise", "name": None}]}
    result = run("simulate", json.dumps(document), "--json", name="a.json")
    assert json.loads(result.stdout)["types"][0]["name"] == "noise"

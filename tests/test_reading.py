"""Game files in each format, clean, as people save them, and broken."""

import json
import re
from fractions import Fraction as F
from pathlib import Path
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exact.games.game import Game
from exact.games.reading import read_game
from exact.numbers import rational, rationals

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT.parent / "shared" / "cases" / "nfg"
INDEX = json.loads((CASES / "index.json").read_text()) if CASES.is_dir() else []

A: Any = ((F(1, 2), 2, -3), (4, 5, 6))
B: Any = ((7, 8, 9), (10, F(5, 4), 0))
HEADER = "row,column,row_payoff,column_payoff\n"
CSV = HEADER + "up,l,0.5,7\nup,m,2,8\nup,r,-3,9\ndown,l,4,10\ndown,m,5,1.25\ndown,r,6,0\n"
NFG = 'NFG 1 R "" { "1" "2" }\n'
PAYOFFS = "1/2 7 4 10 2 8 5 1.25 -3 9 6 0"


def read(folder: Path, name: str, text: str) -> Game:
    (folder / name).write_bytes(text.encode())
    return read_game(folder / name)


SPELLINGS = {
    "counts.nfg": NFG + "{ 2 3 }\n" + PAYOFFS,
    "names.NFG": NFG.replace("R", "D") + '{{"" ""}{"a" "a" "}"}} "a \\"{comment\\""\n' + PAYOFFS,
    "outcomes.nfg": NFG + '{2 3} { {"" 4,10} {"x" .5 7} {"" 2, 8} {"" 5 5/4} {"" -3 9} {"" 6 0} {"" 1/7 0} }'
    "2 1 3 4 5 6",
    "game.json": '{"A": [[0.5, 2, -3], [4, 5, 6]], "B": [[7, 8, 9], [1e1, "5/4", 0]], "title": null}',
    "game.toml": 'A = [["1/2", 2, -3], [4, 5, 6]]\nB = [[7, 8, 9], [10, 1.25, 0]]',
    "clean.csv": CSV,
    "WINDOWS.CSV": "\ufeff" + CSV.replace("\n", "\r\n"),
    "semicolons.csv": "sep=;\n" + CSV.replace(",", ";").replace(".", ","),
    "quoted-commas.csv": CSV.replace("0.5", '"0,5"').replace("1.25", '"1,25"'),
    "tabs.tsv": CSV.replace(",", "\t"),
    "header.csv": CSV.replace(HEADER, ' Row , "COLUMN",Row Payoff,column-payoff\n'),
    "gaps.csv": CSV.replace("\n", ",,\n,,,\n\n") + "# the end",
    "title.csv": "A game; of sorts,,,\n\n" + CSV,
    "joined.csv": CSV.replace("down,l", HEADER + "down,l"),
    "minus.csv": CSV.replace("-3", "\N{MINUS SIGN}3"),
    "accents.csv": CSV.replace("up", "é", 1).replace("up", "e\N{COMBINING ACUTE ACCENT}"),
    "reordered.csv": "notes,column_payoff,row_payoff,column,row\n"
    "x,0,6,10,2\n,7,0.5,1,1\n,9,-3,10,1\n,8,2,2,1\n,10,4,1,2\n,1.25,5,2,2\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_one_game_in_many_spellings(tmp_path: Path, name: str) -> None:
    game = read(tmp_path, name, SPELLINGS[name])
    assert (game.A, game.B) == (A, B)
    assert game == Game(A, B)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.nfg", 'NFG 1 R "Café" {"" ""} {{"say \\"hi\\""} {"1"}} 0 0'),
        ("a.csv", "Café,,,\n" + HEADER + '"say ""hi""",1,0,0'),
        ("a.toml", 'title="Café"\nrow_labels=[\'say "hi"\']\ncolumn_labels=[1]\nA=[[0]]\nB=[[0]]'),
    ],
)
def test_titles_and_labels(tmp_path: Path, name: str, text: str) -> None:
    game = read(tmp_path, name, text)
    assert (game.title, game.row_labels, game.column_labels) == ("Café", ('say "hi"',), ("1",))


def test_outcome_zero_pays_nothing(tmp_path: Path) -> None:
    assert read(tmp_path, "a.nfg", NFG + '{1 2} {{"" 3 4}} 0 1') == Game([[0, 3]], [[0, 4]])


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("xlsx", "x", "ends in .nfg, .json"),
        ("nfg", 'EFG 2 R ""', "line 1, column 1: expected 'NFG'"),
        ("nfg", 'NFG 1 R "open \\"', "line 1, column 9: expected the title in quotes, found a quote"),
        ("nfg", 'NFG 1 R "" {"a" "b" "c"} {1 1 1} 0 0 0', "two players are supported; this has 3"),
        ("nfg", NFG + "{ 0 1 }", "line 2, column 3: expected the number or the names of player 1's"),
        ("nfg", NFG + '{ {"a"} {} }', "at least one strategy of player 2"),
        ("nfg", NFG + "{ 1 1 1 } 0 0", "line 2, column 7: expected '}'"),
        (
            "nfg",
            NFG + "{ 1000000000 1000000000 } 1 2",
            "2,000,000,000,000,000,000 payoffs, but the file has 2",
        ),
        ("nfg", NFG + "{ 1000000000 1 } { } 0", "1,000,000,000 outcome numbers, but the file has 1"),
        ("nfg", NFG + "{1 1}\n1 2 3", "line 3, column 5: the header calls for 2 payoffs"),
        ("nfg", NFG + "{1 1}\n1 two 3", "line 3, column 3: 'two' is not a finite number"),
        ("nfg", NFG + "{1 1}\n1  1/0", "line 3, column 4: '1/0' has a zero denominator"),
        ("nfg", NFG + '{1 1} {\n{"" 1 2}\n{"" 3 x} } 1', "line 4, column 7: 'x'"),
        ("nfg", NFG + '{1 1} {\n{"" 1} } 1', "line 3, column 1: expected an outcome with two payoffs"),
        ("nfg", NFG + '{1 1} {{"" 1 2}}\n2', "line 3, column 1: expected an outcome number from 0 to 1"),
        ("nfg", NFG + '{1 1} {{"" 1 2}}\n-1', "expected an outcome number"),
        ("json", '{"A": [[1]]}', "'B' is missing"),
        ("json", '{"A": [[1]], "B": [[NaN]]}', "B[0][0]: 'NaN' is not a finite number"),
        ("json", '{"A": [[true]], "B": [[1]]}', "A[0][0]: expected a number"),
        ("json", '{"A": [[1e999999999]], "B": [[1]]}', "A[0][0]: the exponent"),
        ("json", '{"A": [[1, 2]], "B": [[1], [2]]}', "A is 1x2 but B is 2x1"),
        ("json", '{"A": [[1]], "B": [[1]], "row_labels": 3}', "row_labels: expected a list"),
        ("json", '{"A": [[1]], "B": [[1]], "title": []}', "title: expected text"),
        ("toml", "A = [[1]]\nB = [[1]]\nrow_label = []", "did you mean 'row_labels'"),
        ("csv", "1,2\n3,4", "expected the header row,column,row_payoff,column_payoff"),
        ("csv", "x\nrow,col,row_payoff,column_payoff", "line 2: the header lacks 'column'"),
        ("csv", "row," + HEADER, "the header repeats 'row'"),
        ("csv", HEADER, "no joint action"),
        ("csv", CSV + "up,m,2,8", "line 8: the joint action of row 'up' and column 'm' is already on line 3"),
        ("csv", CSV.replace("down,m,5,1.25\n", ""), "row 'down' and column 'm' is missing; line 5 names"),
        ("csv", HEADER + "a,b,1", "line 2, column 4 (column_payoff): the cell is empty"),
        ("csv", HEADER + '"a\na",b,1,1\n\nc,b,n/a,1', "line 5, column 3 (row_payoff): 'n/a'"),
        ("csv", HEADER + "a,b,0,5,1", "line 2, column 5: more cells than the header"),
        ("csv", HEADER + 'a,b,"1,234",1', "'1,234' is ambiguous; write 1234"),
        ("csv", HEADER.replace(",", ";") + "a;b;1.234;1", "'1.234' is ambiguous"),
        ("csv", HEADER.replace(",", ";") + "a;b;1.234;0,5", "use one decimal mark"),
        ("csv", HEADER + 'a,b,"1,234.5",1', "has a comma and a point"),
    ],
    ids=lambda value: value[-24:],
)
def test_faults_name_the_place_and_the_cause(tmp_path: Path, suffix: str, text: str, message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        read(tmp_path, f"bad.{suffix}", text)
    assert str(caught.value).startswith(f"{tmp_path / 'bad'}.{suffix}: ")


def test_one_clear_decimal_comma_settles_the_others(tmp_path: Path) -> None:
    game = read(tmp_path, "a.csv", HEADER.replace(",", ";") + "a;b;1,125;0,5")
    assert game == Game([[F(9, 8)]], [[F(1, 2)]])


@pytest.mark.parametrize("text", ["", ".", "-", "1 2", "1_0", "--1", "1.5/2", "1/-2", "1e", "\u0661", "0x1"])
def test_not_numbers_alone_or_in_bulk(text: str) -> None:
    with pytest.raises(ValueError, match="not a finite number"):
        rational(text, "x")
    with pytest.raises(ValueError, match=r"^1: .* not a finite number"):
        rationals(["1", text], str)


NUMERALS = [r"-?[0-9]{1,30}", r"-?[0-9]{1,3}\.[0-9]{2}", r"[+-]?[0-9]?\.?[0-9]{1,3}(e-?[0-9]|/[1-9])?"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.one_of([st.lists(st.from_regex(form, fullmatch=True), min_size=1) for form in NUMERALS]))
def test_numerals_agree_with_the_standard_library(texts: list[str]) -> None:
    texts = [text.replace(".", "") if "/" in text else text for text in texts]
    assert Game([texts], [texts]) == Game(*[[list(map(F, texts))]] * 2)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(m=st.integers(1, 4), n=st.integers(1, 4), data=st.data())
def test_round_trips(tmp_path_factory: pytest.TempPathFactory, m: int, n: int, data: st.DataObject) -> None:
    matrices = st.lists(st.lists(st.fractions().map(str), min_size=n, max_size=n), min_size=m, max_size=m)
    a, b = data.draw(matrices), data.draw(matrices)
    cells = [(i, j) for j in range(n) for i in range(m)]
    mixed = data.draw(st.permutations(cells))
    outcomes = "".join(f'{{ "" {a[i][j]}, {b[i][j]} }}' for i, j in mixed)
    texts = {
        "a.nfg": f"{NFG}{{{m} {n}}}" + " ".join(f"{a[i][j]} {b[i][j]}" for i, j in cells),
        "b.nfg": f"{NFG}{{{m} {n}}} {{{outcomes}}}" + " ".join(str(mixed.index(c) + 1) for c in cells),
        "a.csv": HEADER + "".join(f"{i},{j},{a[i][j]},{b[i][j]}\n" for i, j in mixed),
        "a.json": json.dumps({"A": a, "B": b}),
        "a.toml": f"A = {a}\nB = {b}",
    }
    folder = tmp_path_factory.mktemp("games")
    for name, text in texts.items():
        game = read(folder, name, text)
        assert [[list(map(str, row)) for row in matrix] for matrix in (game.A, game.B)] == [a, b]


@pytest.mark.parametrize("case", INDEX, ids=lambda case: case["file"])
def test_gambit_files_read_as_gambit_reads_them(case: dict[str, Any]) -> None:
    if "refused" in case:
        with pytest.raises(ValueError, match="only games of two players"):
            read_game(CASES / case["file"])
    else:
        game = read_game(CASES / case["file"])
        assert [[list(map(str, row)) for row in M] for M in (game.A, game.B)] == [case["A"], case["B"]]


def test_the_documented_files_are_one_game(tmp_path: Path) -> None:
    blocks = re.findall(r"```(toml|json|csv|nfg)\n(.*?)```", (ROOT / "docs/game-files.md").read_text(), re.S)
    games = [read(tmp_path, f"game.{suffix}", text) for suffix, text in blocks]
    assert games == [read_game(ROOT / "examples/chicken.toml")] * 4

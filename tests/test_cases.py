"""Recorded answers to others' problems. They are not ours to ship, so these tests skip without them."""

import json
import runpy
from fractions import Fraction
from pathlib import Path

import pytest
from oracle import confirm_bargain

from exact import Game, bargain, linprog, read_game

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"


def each_case(index):
    if not (CASES / index).exists():
        return pytest.mark.parametrize("case", [pytest.param(None, marks=pytest.mark.skip(f"no {index}"))])
    cases = json.loads((CASES / index).read_text())
    return pytest.mark.parametrize("case", cases, ids=[case.get("file", i) for i, case in enumerate(cases)])


def fractions(text):
    return tuple(map(fractions, text)) if isinstance(text, list) else Fraction(text)


def confirm_lp(lp, expected):
    result = linprog(**lp)
    assert result.status == expected["status"]
    if result.status == "optimal":
        assert result.fun == Fraction(expected["value"])


def confirm_game(game, case):
    A, B, *expected = (fractions(case[key]) for key in ("A", "B", "maximin", "advantage", "payoff"))
    assert game.A == A
    assert game.B == B
    confirm_bargain(bargain(game), A, B, tuple(expected))


@each_case("lps.json")
def test_lp(case):
    confirm_lp(case["lp"], case["expected"])


@each_case("netlib/index.json")
def test_netlib(case):
    load = runpy.run_path(str(CASES / "netlib" / "netlib.py"))["load"]
    confirm_lp(load(CASES / "netlib" / case["file"]), case)


@each_case("games.json")
def test_game(case):
    confirm_game(Game(case["A"], case["B"]), case)


@each_case("nfg/index.json")
def test_nfg(case):
    path = CASES / "nfg" / case["file"]
    if "refused" in case:
        with pytest.raises(ValueError, match="players"):
            read_game(path)
    else:
        confirm_game(read_game(path), case)

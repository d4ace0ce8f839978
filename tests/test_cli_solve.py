"""`exact solve` and `exact check`, as a user runs them."""

import json
import os
import subprocess
import sys
from fractions import Fraction as F
from pathlib import Path
from typing import Any

import pytest
from typer.testing import CliRunner, Result

from exact.cli.commands import app
from exact.cli.output import progress
from exact.games.game import Game
from exact.reports.bargaining_plot import convex_hull, draw
from exact.reports.figures import render
from exact.text import with_decimal

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
CHICKEN = EXAMPLES / "chicken.toml"


def run(*arguments: object) -> Result:
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def saved(folder: Path, **document: Any) -> Path:
    (folder / "game.json").write_text(json.dumps(document))
    return folder / "game.json"


def test_chicken() -> None:
    # Swerving guarantees 1/3. The greatest total, 4/3, is shared equally by taking turns.
    answer = json.loads(run("solve", CHICKEN, "--json").stdout)
    assert (answer["maximin"], answer["advantage"], answer["payoff"]) == (["1/3"] * 2, "1/3", ["2/3"] * 2)
    assert answer["policy"] == [["0", "1/2"], ["1/2", "0"]]
    assert "relaxed" not in answer
    text = run("solve", CHICKEN).stdout
    assert "player 2  2/3 (0.666667)" in text and "straight, swerve  1/2 (0.5)" in text


@pytest.mark.parametrize(
    ("options", "payoff"), [([], ["7/16", "5/8"]), (["--relaxation", 0], ["1/2", "1/2"])]
)
def test_relaxation_trades_fairness_for_total(tmp_path: Path, options: list[str], payoff: list[str]) -> None:
    # Maximin values are 0, and the frontier is 2x + y = 3/2: z = 1/2, and x may fall to z - 4/64.
    path = saved(tmp_path, A=[["3/4", 0], [0, 0]], B=[[0, 0], [0, "3/2"]])
    arguments = "solve", path, "--eta", "1/64", *options
    assert json.loads(run(*arguments, "--json").stdout)["relaxed"]["payoff"] == payoff
    assert f"Relaxed payoff\n  player 1  {payoff[0]}" in run(*arguments).stdout


@pytest.mark.parametrize("options", [[], ["--eta", "0.01"]])
@pytest.mark.parametrize("name", ["chicken.toml", "inspection.csv", "market-entry.nfg"])
def test_a_saved_certificate_is_about_its_game(tmp_path: Path, name: str, options: list[str]) -> None:
    proof = tmp_path / "proof.json"
    assert run("solve", EXAMPLES / name, "--certificate", proof, *options).exit_code == 0
    assert run("check", proof).exit_code == 0
    assert run("check", proof, "--game", EXAMPLES / name).exit_code == 0
    assert run("check", proof, "--game", saved(tmp_path, A=[[1]], B=[[1]])).exit_code == 1
    assert run("check", CHICKEN).exit_code == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--eta", "small"], "--eta: 'small' is not a finite number"),
        (["--eta", "-1"], "eta"),
        (["--relaxation", "2"], "needs --eta"),
        (["--certificate", "game.json"], "is the input file"),
        (["--certificate", "a.png", "--plot", "a.png"], "also the file of --certificate"),
        (["--certificate", "absent/a.json"], "does not exist"),
        (["--certificate", "a.json", "--plot", "a.bmp"], "must end in .png"),
    ],
)
def test_bad_options_change_no_file(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, options: list[str], message: str
) -> None:
    monkeypatch.chdir(tmp_path)
    path = saved(tmp_path, A=[[1]], B=[[1]])
    before = path.read_text()
    result = run("solve", path, *options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == before


def test_a_missing_game_is_one_message(tmp_path: Path) -> None:
    result = run("solve", tmp_path / "a.nfg")
    assert (result.exit_code, result.stderr) == (
        2,
        f"error: {tmp_path / 'a.nfg'}: No such file or directory\n",
    )


def test_labels_stay_plain_text(tmp_path: Path) -> None:
    title = "[red]$\\nonsense_$ \x1b[2J 囚"
    path = saved(tmp_path, A=[[1]], B=[[1]], title=title, row_labels=["[/b]\n"], column_labels=[":smile:"])
    text = run("solve", path, "--plot", tmp_path / "plot.PNG").stdout
    assert "[red]$\\nonsense_$ \\x1b[2J 囚" in text and "[/b]\\n, :smile:" in text
    assert (tmp_path / "plot.PNG").read_bytes().startswith(b"\x89PNG")


def test_long_answers_are_printed_whole(tmp_path: Path) -> None:
    path = saved(tmp_path, A=[["7" * 5000]], B=[["1e400"]])
    assert json.loads(run("solve", path, "--json").stdout)["payoff"] == ["7" * 5000, "1" + "0" * 400]
    assert "7" * 5000 + " (7.77778e+4999)" in run("solve", path).stdout


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (F(0), "0"),
        (F(-120), "-120"),
        (F(-1, 8), "-1/8 (-0.125)"),
        (F(1, 3 * 10**6), "1/3000000 (3.33333e-7)"),
    ],
)
def test_decimals(x: F, text: str) -> None:
    assert with_decimal(x) == text


def test_small_games_load_no_heavy_library_and_suit_any_terminal(tmp_path: Path) -> None:
    path = saved(tmp_path, A=[[2, 0], [0, 1]], B=[[0, 1], [1, 0]], title="Café")
    command = [sys.executable, "-X", "importtime", "-m", "exact", "solve", str(path), "--eta", "1/64"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded and not loaded & {"numpy", "numba", "sympy", "matplotlib", "cvxopt", "highspy"}
    assert done.stdout.startswith("Caf\\xe9 (2x2)")


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_stays_off_standard_output(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch, terminal: bool
) -> None:
    monkeypatch.setattr("rich.console.Console.is_terminal", terminal)
    monkeypatch.setenv("TERM", "xterm")
    with progress("[red]games", 2) as advance:
        advance(2)
        print("result")
    out, err = capsys.readouterr()
    assert out == "result\n"
    assert "[red]games" in err if terminal else err == ""


def test_hulls() -> None:
    assert convex_hull((x, y) for x in range(3) for y in range(3)) == [(0, 0), (2, 0), (2, 2), (0, 2)]
    assert convex_hull([(1, 1), (0, 2), (2, 0)]) == [(0, 2), (2, 0)]
    assert convex_hull([(1, 1), (1, 1)]) == [(1, 1)]


@pytest.mark.parametrize(
    ("low", "high", "drawn"),
    [(0, 3, 3), (0, 3 * 10**400, 3), (0, F(3, 10**400), 3), (10**400, 10**400 + 3, 3)],
    ids=["plain", "huge", "tiny", "close"],
)
def test_plots_tell_points_apart_at_any_magnitude(low: F, high: F, drawn: int) -> None:
    figure = draw(Game([[low, high]], [[low, high]]), (F(low), F(low)), (F(high), F(high)))
    points: Any = {str(line.get_label()).split()[0]: line.get_xydata() for line in figure.axes[0].lines}
    assert (list(points["Maximin"][0]), list(points["Bargaining"][0])) == ([0, 0], [drawn, drawn])
    assert b"<svg" in render(figure, "svg")

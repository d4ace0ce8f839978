"""`exact solve`: the bargaining benchmark of one game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

import certificates
from exact import bargain, read_game, relaxed_policy
from exact.cli.output import CertificateOption, JsonOption, print_json
from exact.files import check_outputs, write_together
from exact.games.game import Game, Matrix
from exact.games.results import BargainResult
from exact.numbers import rational
from exact.text import aligned, plain, with_decimal

Lines = Sequence[tuple[str, Fraction]]


def _names(labels: Sequence[str] | None, count: int, word: str) -> list[str]:
    """Labels may be missing, empty or repeated; then only the position tells strategies apart."""
    if labels and all(labels) and len(set(labels)) == count:
        return list(map(plain, labels))
    return [f"{word} {i} {plain(label)}".rstrip() for i, label in enumerate(labels or [""] * count, 1)]


def _players(pair: Sequence[Fraction]) -> Lines:
    return list(zip(("player 1", "player 2"), pair))


def _sections(
    game: Game, result: BargainResult, relaxed: dict[str, Any] | None
) -> Iterator[tuple[str, Lines]]:
    rows = _names(game.row_labels, game.shape[0], "row")
    columns = _names(game.column_labels, game.shape[1], "column")

    def support(policy: Matrix) -> Lines:
        return [(f"{r}, {c}", p) for r, line in zip(rows, policy) for c, p in zip(columns, line) if p]

    yield "Maximin values", _players(result.maximin)
    for player, (names, strategy) in enumerate(zip((rows, columns), result.strategies), 1):
        yield f"Maximin strategy of player {player}", [(name, p) for name, p in zip(names, strategy) if p]
    yield "Advantage that both players can have over their maximin values", [("z", result.advantage)]
    yield "Bargaining payoff", _players(result.payoff)
    yield "Bargaining policy", support(result.policy)
    if relaxed:
        yield "Relaxed problem", [(key, relaxed[key]) for key in ("eta", "relaxation")]
        yield "Relaxed payoff", _players(relaxed["payoff"])
        yield "Relaxed policy", support(relaxed["policy"])


def _print_report(game: Game, result: BargainResult, relaxed: dict[str, Any] | None) -> None:
    # Not a Rich table: that would fold or cut a long fraction, and it must survive copying.
    print("{} ({}x{})".format(plain(game.title) or "Game", *game.shape))
    for heading, lines in _sections(game, result, relaxed):
        print(f"\n{heading}")
        names, values = zip(*lines)
        for name, value in zip(aligned(names), values):
            print(f"  {name}  {with_decimal(value)}")
    print("\nThe checker confirmed these answers against the game.")


def solve(
    path: Annotated[Path, typer.Argument(metavar="GAME", help="A .nfg, .json, .toml, .csv or .tsv file.")],
    eta: Annotated[
        str | None, typer.Option(metavar="E", help="Also solve the relaxed problem for this error, as 1/64.")
    ] = None,
    relaxation: Annotated[
        str | None,
        typer.Option(metavar="R", help="Relax each advantage by R times eta.  [default: 4]"),
    ] = None,
    certificate: CertificateOption = None,
    plot: Annotated[Path | None, typer.Option(metavar="OUT", help="Save a plot: .png, .svg or .pdf.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Find one game's maximin values, bargaining point and policy."""
    if eta is None and relaxation is not None:
        raise ValueError("--relaxation multiplies eta, so it needs --eta")
    check_outputs({"--certificate": certificate, "--plot": plot}, inputs=[path])
    if plot:
        from exact.reports import bargaining_plot, figures  # Matplotlib is slow to load

        image_format = figures.image_format(plot)
    game = read_game(path)

    relaxed: dict[str, Any] | None = None
    if eta is None:
        result, answer = bargain(game), None
    else:
        error = rational(eta, "--eta")
        factor = rational(4 if relaxation is None else relaxation, "--relaxation")
        answer = relaxed_policy(game, error, factor)
        result = answer.bargain
        relaxed = {"eta": error, "relaxation": factor, "payoff": answer.payoff, "policy": answer.policy}

    files: dict[Path, str | bytes] = {}
    if certificate:
        files[certificate] = certificates.dumps((answer or result).certificate)
    if plot:
        figure = bargaining_plot.draw(game, result.maximin, result.payoff, answer.payoff if answer else None)
        files[plot] = figures.render(figure, image_format)
    write_together(files)
    if as_json:
        about = {key: getattr(game, key) for key in ("title", "shape", "row_labels", "column_labels")}
        keys = "maximin", "advantage", "payoff", "policy", "strategies", "punishments"
        print_json(
            about | {key: getattr(result, key) for key in keys} | ({"relaxed": relaxed} if relaxed else {})
        )
    else:
        _print_report(game, result, relaxed)

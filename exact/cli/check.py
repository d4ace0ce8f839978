"""`exact check`: the checker alone."""

from pathlib import Path
from typing import Annotated

import typer

from certificates.command import run
from exact.cli.output import JsonOption
from exact.games.reading import read_game


def check(
    paths: Annotated[list[Path], typer.Argument(metavar="CERT...", help="Certificate files.")],
    game: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The game that each certificate must be about.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check certificates, without running any solver."""
    raise typer.Exit(run(paths, as_json, read_game(game).bimatrix if game else None))

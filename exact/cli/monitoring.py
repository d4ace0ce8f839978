"""`exact monitoring`: classify a partial-monitoring game."""

from pathlib import Path
from typing import Annotated

import typer

import certificates
from certificates.writing import encode
from exact.cli.output import CertificateOption, JsonOption, print_json, progress
from exact.files import check_keys, check_outputs, located, read_document, write_together
from exact.text import fields

RATES = {"trivial": "0", "easy": "sqrt(n), up to logarithms", "hard": "n^(2/3)", "hopeless": "n"}


def monitoring(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="JSON or TOML, with loss and feedback.")],
    programs: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=10**18, help="Linear programs that the search for K_loc may solve."
        ),
    ] = 1000,
    certificate: CertificateOption = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Plot the cells, for 2 or 3 outcomes.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Classify a partial-monitoring game, with a certificate."""
    from exact.monitoring import classify

    check_outputs({"--certificate": certificate, "--plot": plot}, inputs=[path])
    if plot:
        from exact.reports import cells_plot, figures

        image_format = figures.image_format(plot)
    document = read_document(path)
    with located(path), progress("Classifying") as advance:
        check_keys(document, ["loss", "feedback"], ["name", "environment", "T"])
        result = classify(document["loss"], document["feedback"], advance)
    files: dict[Path, str | bytes] = {}
    if plot:
        if len((loss := result.certificate.game.loss)[0]) not in (2, 3):
            raise ValueError("--plot needs a game with two or three outcomes")
        files[plot] = figures.render(cells_plot.monitoring_cells(loss), image_format)
    answer = encode(result.answer)
    kind = answer.pop("kind")
    if not as_json:
        print(f"The game is {kind}. By a cited theorem, its minimax regret has the order {RATES[kind]}.")
        print("\n".join(fields(answer)), flush=True)
    with progress("Searching for K_loc", programs) as advance:
        count, _, conflicts = result.overlap(programs, advance)
    if certificate:
        files[certificate] = certificates.dumps(result.certificate)
    write_together(files)
    if as_json:
        estimators = [
            {"pair": pair, "estimator": result.estimator(*pair)} for pair in result.answer.weak_neighbours
        ]
        overlap = {"K_loc": None if conflicts is None else count, "K_loc_at_least": count}
        print_json({"class": kind, **answer, **overlap, "estimators": estimators})
    elif conflicts is None:
        print(f"K_loc >= {count}; the search stopped at its limit of {programs:,} programs (see --programs)")
    else:
        print(f"K_loc = {count}")

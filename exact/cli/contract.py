"""`exact contract`: the partition and the best contract of an instance."""

from pathlib import Path
from typing import Annotated

import typer

import certificates
from certificates.writing import encode
from exact.cli.output import CertificateOption, JsonOption, print_json, progress
from exact.files import check_outputs, located, read_document, write_together
from exact.text import fields


def contract(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="JSON or TOML. Several also give their variation budget."),
    ],
    ties: Annotated[str, typer.Option(metavar="RULE", help="principal or lowest-index.")] = "principal",
    certificate: CertificateOption = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Plot the utility (1 parameter) or the cells (2).")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find the agent's partition of the contracts and the principal's best one, with a certificate."""
    from exact.contracts import best_contract, variation_budget

    check_outputs({"--certificate": certificate, "--plot": plot}, inputs=paths)
    if len(paths) > 1 and (certificate or plot):
        raise ValueError("--certificate and --plot take one instance")
    if plot:
        from exact.reports import cells_plot, figures

        image_format = figures.image_format(plot)
    solutions = []
    with progress("Solving") as advance:
        for path in paths:
            document = read_document(path)
            with located(path):
                solutions.append(best_contract(document, ties, advance))
    files: dict[Path, str | bytes] = {}
    if plot:
        figure = cells_plot.contract_cells(solutions[0].rules, solutions[0].answer)
        files[plot] = figures.render(figure, image_format)
    if certificate:
        files[certificate] = certificates.dumps(solutions[0].certificate)
    write_together(files)
    answers = [{k: v for k, v in encode(s.answer).items() if v is not None} for s in solutions]
    budget = {"variation_budget": encode(variation_budget(solutions))} if len(paths) > 1 else {}
    if as_json:
        print_json({"instances": answers, **budget} if budget else answers[0])
    else:
        print("\n\n".join("\n".join(fields(record)) for record in [*answers, budget] if record))

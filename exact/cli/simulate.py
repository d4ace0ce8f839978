"""`exact simulate`: the options, plot and output that all its subjects share."""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from exact.cli.output import JobsOption, JsonOption, SchedulerOption, print_json
from exact.cli.subjects import KEYS, Options, Report
from exact.files import check_outputs, read_document, write_atomically


def simulate(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A society, a partial-monitoring game or a contract problem, in TOML or JSON.",
        ),
    ],
    controllers: Annotated[
        list[str] | None,
        typer.Option(
            "--controller",
            metavar="NAME",
            help="For a society: tuned (the default), stated or adaptive. Repeat it to compare them.",
        ),
    ] = None,
    runs: Annotated[
        int | None, typer.Option(metavar="R", min=2, help="Default: 40, or fewer for a large society.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", min=0)] = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also vary the problem's size, and plot the regret.")
    ] = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the regret of a controller or a learner, beside any proved bounds."""
    check_outputs({"--plot": plot}, inputs=[path])
    if plot:
        from exact.reports import figures, regret_plot

        image_format = figures.image_format(plot)
    document = read_document(path)
    subject = next((name for name, keys in KEYS.items() if document.keys() & keys), None)
    if not subject:
        expected = " or ".join(f"{keys[0]!r} ({name})" for name, keys in KEYS.items())
        raise ValueError(f"{path}: nothing to simulate; expected the key {expected}")
    if controllers and subject != "society":
        raise ValueError(f"--controller applies to societies, and {path} is a {subject} file")
    options = Options(path, controllers or [], runs, seed, bool(plot), jobs, scheduler)
    report: Report = import_module(f"exact.cli.subjects.{subject}").run(document, options)
    slopes = {}
    if plot:
        write_atomically(plot, figures.render(regret_plot.draw([report.panels]), image_format))
        for panel in report.panels:
            slopes[panel.parameter] = {name: regret_plot.slope(curve) for name, curve in panel.curves.items()}
    if as_json:
        print_json(report.record | {"slopes": slopes})
        return
    print("\n".join(report.lines))
    for parameter, fitted in slopes.items():
        print(
            f"Slope in {parameter}: "
            + ", ".join(f"{k} {'none' if v is None else f'{v:.2f}'}" for k, v in fitted.items())
        )

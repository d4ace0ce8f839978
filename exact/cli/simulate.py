"""`exact simulate`: the regret of a controller on a society."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exact.cli.output import JobsOption, JsonOption, SchedulerOption, print_json, progress
from exact.files import check_outputs, located, read_document, write_atomically
from exact.text import plain

if TYPE_CHECKING:
    from exact.population.simulation import Regret, Simulation

# Runs of fewer dyads than this, all told, are over before other processes have started.
BRIEF = 10**6


def _print(name: str, result: "Simulation") -> None:
    width = max(len(plain(row.name)) for row in [*result.types, result.overall])
    print(
        f"\n{name} controller\n  {'':{width}}  {'dyads':>10}  {'regret':>11}  {'95% interval':25}  proved bound"
    )
    for row in [*result.types, result.overall]:
        mean, low, high = row.regret
        bound = "none" if row.upper_bound is None else f"{row.upper_bound:.6g}"
        print(
            f"  {plain(row.name):{width}}  {row.dyads:10,}  {mean:11.6g}  {f'{low:.6g} to {high:.6g}':25}  {bound}"
        )


def _record(row: "Regret") -> dict[str, object]:
    return row._asdict() | {"regret": row.regret.mean, "interval": row.regret[1:]}


def simulate(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A society, in TOML or JSON.")],
    controllers: Annotated[
        list[str] | None,
        typer.Option("--controller", metavar="NAME", help="tuned (the default), stated or adaptive."),
    ] = None,
    runs: Annotated[
        int | None, typer.Option(metavar="R", min=2, help="Default: 40, or fewer for a large N.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", min=0)] = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also vary T and N, and plot the regret.")
    ] = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the regret of a controller, beside the proved bounds."""
    from exact.population import simulation
    from exact.population.scaling import rescaled
    from exact.population.society import society
    from exact.sweeps.executors import executor

    check_outputs({"--plot": plot}, inputs=[path])
    if plot:
        from exact.reports import figures, regret_plot

        image_format = figures.image_format(plot)
    document, names = read_document(path), list(dict.fromkeys(controllers or ["tuned"]))
    with located(path):
        given = society(document, path.parent)
        ladders = rescaled(document, path.parent) if plot else {}
    runs = runs or simulation.default_runs(given)
    societies = {(s.N, s.T): s for s in [given, *(s for ladder in ladders.values() for s in ladder.values())]}
    brief = runs * sum(s.N for s in societies.values()) < BRIEF and not (plot and "adaptive" in names)
    with (
        executor(jobs, scheduler, brief) as workers,
        progress("Simulating", runs * len(names) * len(societies)) as advance,
    ):
        results = {
            (name, *size): simulation.simulate(s, name, runs, seed, workers.map, advance)
            for name in names
            for size, s in societies.items()
        }
    slopes = {}
    if plot:
        panels = []
        for parameter, ladder in ladders.items():
            found = {name: {x: results[name, s.N, s.T].overall for x, s in ladder.items()} for name in names}
            curves = {name: {x: row.regret for x, row in rows.items()} for name, rows in found.items()}
            bounds = {
                f"proved bound, {name}": {x: r.upper_bound for x, r in rows.items() if r.upper_bound}
                for name, rows in found.items()
            }
            bounds["minimax lower bound"] = {x: r.lower_bound or 0 for x, r in found[names[0]].items()}
            panels.append(
                regret_plot.Panel(path.name, parameter, curves, {k: b for k, b in bounds.items() if b})
            )
            slopes[parameter] = {name: regret_plot.slope(curve) for name, curve in curves.items()}
        write_atomically(plot, figures.render(regret_plot.draw([panels]), image_format))
    own = {name: results[name, given.N, given.T] for name in names}
    overall = own[names[0]].overall
    if as_json:
        records = {
            name: _record(r.overall) | {"types": list(map(_record, r.types))} for name, r in own.items()
        }
        about = {"N": given.N, "T": given.T, "runs": runs, "seed": seed, "slopes": slopes}
        print_json(records[names[0]] | {"name": names[0]} | about | {"controllers": records})
        return
    print(f"N = {given.N:,}, T = {given.T:,}; {runs} runs from the seed {seed}.")
    for name, result in own.items():
        _print(name, result)
    print(
        f"\nUnder its worst reward laws, every controller has a regret of at least {overall.lower_bound:.6g}."
    )
    print(f"This society is {'' if overall.square_root_regime else 'not '}in the square-root regime.")
    for parameter, fitted in slopes.items():
        print(
            f"Slope in {parameter}: "
            + ", ".join(f"{k} {'none' if v is None else f'{v:.2f}'}" for k, v in fitted.items())
        )

"""The regret of controllers on a society."""

from collections.abc import Iterator, Mapping
from typing import Any

from exact.cli.output import progress
from exact.cli.subjects import Options, Report
from exact.files import located
from exact.population.scaling import rescaled
from exact.population.simulation import Regret, Simulation, default_runs, simulate
from exact.population.society import society
from exact.sweeps.executors import executor
from exact.text import aligned

# Runs of fewer dyads than this, all told, are over before other processes have started.
BRIEF = 10**6


def _table(name: str, result: Simulation) -> Iterator[str]:
    rows = [*result.types, result.overall]
    blank, *labels = aligned(["", *(row.name for row in rows)])
    yield f"\n{name} controller"
    yield f"  {blank}  {'dyads':>10}  {'regret':>11}  {'95% interval':25}  proved bound"
    for label, row in zip(labels, rows):
        mean, low, high = row.regret
        bound = "none" if row.upper_bound is None else f"{row.upper_bound:.6g}"
        yield f"  {label}  {row.dyads:10,}  {mean:11.6g}  {f'{low:.6g} to {high:.6g}':25}  {bound}"


def _record(row: Regret) -> dict[str, object]:
    return row._asdict() | {"regret": row.regret.mean, "interval": row.regret[1:]}


def run(document: Mapping[str, Any], options: Options) -> Report:
    path, seed, names = options.path, options.seed, list(dict.fromkeys(options.controllers or ["tuned"]))
    with located(path):
        given = society(document, path.parent)
        ladders = rescaled(document, path.parent) if options.plot else {}
    runs = options.runs or default_runs(given)
    societies = {(s.N, s.T): s for s in [given, *(s for ladder in ladders.values() for s in ladder.values())]}
    brief = runs * sum(s.N for s in societies.values()) < BRIEF and not (options.plot and "adaptive" in names)
    with (
        executor(options.jobs, options.scheduler, brief) as workers,
        progress("Simulating", runs * len(names) * len(societies)) as advance,
    ):
        results = {
            (name, *size): simulate(s, name, runs, seed, workers.map, advance)
            for name in names
            for size, s in societies.items()
        }
    panels = []
    for parameter, ladder in ladders.items():
        from exact.reports.regret_plot import Panel

        found = {name: {x: results[name, s.N, s.T].overall for x, s in ladder.items()} for name in names}
        curves = {name: {x: row.regret for x, row in rows.items()} for name, rows in found.items()}
        bounds = {
            f"proved bound, {name}": {x: r.upper_bound for x, r in rows.items() if r.upper_bound}
            for name, rows in found.items()
        }
        bounds["minimax lower bound"] = {x: r.lower_bound or 0 for x, r in found[names[0]].items()}
        panels.append(Panel(path.name, parameter, curves, {k: b for k, b in bounds.items() if b}))
    own = {name: results[name, given.N, given.T] for name in names}
    overall = own[names[0]].overall
    records = {name: _record(r.overall) | {"types": list(map(_record, r.types))} for name, r in own.items()}
    about = {"name": names[0], "N": given.N, "T": given.T, "runs": runs, "seed": seed, "controllers": records}
    lines = [
        f"N = {given.N:,}, T = {given.T:,}; {runs} runs from the seed {seed}.",
        *(line for name, result in own.items() for line in _table(name, result)),
        f"\nUnder its worst reward laws, every controller has a regret of at least {overall.lower_bound:.6g}.",
        f"This society is {'' if overall.square_root_regime else 'not '}in the square-root regime.",
    ]
    return Report(records[names[0]] | about, lines, panels)

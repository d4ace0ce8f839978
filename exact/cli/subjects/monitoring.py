"""The regret of the RelExp3-style learner on a partial-monitoring game."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

from exact.cli.output import progress
from exact.cli.subjects import Options, Report
from exact.files import located
from exact.monitoring.problem import least_horizon, lower_bound, problem
from exact.monitoring.simulation import RUNS, minimax_floor, simulate
from exact.sweeps.executors import executor

# Fewer rounds than this, all told, are over before other processes have started.
BRIEF = 2 * 10**7


def run(document: Mapping[str, Any], options: Options) -> Report:
    with located(options.path):
        given = problem(document)
    F, T, runs, seed = given.F, given.T, options.runs or RUNS, options.seed
    problems = {F or 0: given}
    if F and options.plot:
        ladder = [x for k in range(10) if (x := 2**k + 1) <= max(F, 9) and least_horizon(x) <= T]
        problems = {x: lower_bound(x, T) for x in sorted({F, *ladder})}
    total = runs * len(problems) * len(given.environments)
    with (
        executor(options.jobs, options.scheduler, total * T < BRIEF) as workers,
        progress("Simulating", total) as advance,
        located(options.path),
    ):
        results = {x: simulate(p, runs, seed, workers.map, advance) for x, p in problems.items()}
    curves, panels = results[F or 0], []
    if options.plot:
        from exact.reports import family_plot, regret_plot

        panels = [
            family_plot.panel(results, T) if F else regret_plot.Panel(options.path.name, "T", curves, {})
        ]
    lines = [
        f"RelExp3-style learner, T = {T:,}; {runs} runs from the seed {seed}.",
        f"\n  environment  {'regret':>11}  {'95% interval':25}  regret / sqrt(T)",
    ]
    records = {}
    for name, curve in curves.items():
        mean, low, high = curve[T]
        records[name] = {"regret": mean, "interval": [low, high]}
        lines.append(f"  {name:11}  {mean:11.6g}  {f'{low:.6g} to {high:.6g}':25}  {mean / sqrt(T):.4g}")
    if floor := F and minimax_floor(F) * sqrt(T):
        lines.append(f"\nIn one of the two, every learner has a regret of at least {floor:.6g}.")
    worst = max(curves, key=lambda name: curves[name][T].mean)
    about = {"T": T, "F": F, "runs": runs, "seed": seed, "lower_bound": floor, "environments": records}
    return Report(records[worst] | about, lines, panels)

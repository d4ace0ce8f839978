"""The regret of learners of affine contracts."""

from collections.abc import Mapping
from typing import Any

from exact.cli.output import progress
from exact.cli.subjects import Options, Report
from exact.contracts.problem import Problem, problem
from exact.contracts.simulation import RUNS, check_learner, simulate
from exact.files import located
from exact.sweeps.executors import executor

# Only Exp3 goes round by round. Fewer of its rounds than this are over before other processes have started.
BRIEF = 5 * 10**5


def _learners(document: Mapping[str, Any], given: Problem) -> list[str]:
    default = "restarts" if given.variation else "elimination" if given.suite > 1 else "optimism"
    chosen = document.get("learner", default)
    names = chosen if isinstance(chosen, list) and chosen else [chosen]
    for name in names:
        check_learner(given, name)
    return list(dict.fromkeys(names))


def run(document: Mapping[str, Any], options: Options) -> Report:
    with located(options.path):
        names = _learners(document, given := problem(document))
    T, runs, seed = given.T, options.runs or RUNS, options.seed
    horizons = sorted({max(T // 4**k, len(given.solutions)) for k in range(4 if options.plot else 1)})
    with (
        executor(options.jobs, options.scheduler, "restarts" not in names or runs * T < BRIEF) as workers,
        progress("Simulating", runs * len(names) * len(horizons)) as advance,
        located(options.path),
    ):
        results = {
            name: {t: simulate(given._replace(T=t), name, runs, seed, workers.map, advance) for t in horizons}
            for name in names
        }
    panels = []
    if options.plot:
        from exact.reports.regret_plot import Panel

        curves = {name: {t: found.regret for t, found in ladder.items()} for name, ladder in results.items()}
        panels = [Panel(options.path.name, "T", curves, {})]
    lines = [
        f"T = {T:,}, suites of {given.suite:,}; {runs} runs from the seed {seed}.",
        f"The one-sided bound {'holds' if given.template.one_sided else 'is not known'} for this template.",
        *([f"The variation budget V is {float(given.variation):.6g}."] if len(given.solutions) > 1 else []),
        f"\n  {'learner':11}  {'regret':>11}  {'95% interval':25}  {'grid gap':>11}  guarantee (cited)",
    ]
    records = {}
    for name, ladder in results.items():
        regrets, (mean, low, high), gap, guarantee = ladder[T]
        records[name] = {
            "regret": mean,
            "interval": [low, high],
            "regrets": regrets,
            "grid_gap": gap,
            "guarantee": guarantee,
        }
        interval, lost = f"{low:.6g} to {high:.6g}", "no grid" if gap is None else f"{float(gap):.6g}"
        lines.append(f"  {name:11}  {mean:11.6g}  {interval:25}  {lost:>11}  {guarantee}")
    about = {"T": T, "suite": given.suite, "runs": runs, "seed": seed, "variation": given.variation}
    record = records[names[0]] | about | {"one_sided": given.template.one_sided, "learners": records}
    return Report(record, lines, panels)

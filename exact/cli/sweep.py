"""`exact sweep`: the stability lemma on every game of a grid."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from certificates.numbers import write
from certificates.writing import encode
from exact.cli.output import JobsOption, JsonOption, SchedulerOption, print_json, progress
from exact.text import fields, with_decimal

STEPS = {
    "maximin": "a maximin value moves by",
    "advantage": "z moves by",
    "benchmark": "a benchmark policy needs a relaxation of",
    "deficit": "a player's deficit is",
}


def _duration(seconds: float) -> str:
    units = ("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1)
    name, size = next((unit for unit in units if seconds >= 2 * unit[1]), units[-1])
    return f"{max(2, seconds / size):,.0f} {name}"


def sweep(
    grid: Annotated[int, typer.Option(metavar="G", min=1, help="Payoffs are multiples of 1/G in [0, 1].")],
    eta: Annotated[str, typer.Option(metavar="E", help="Estimates move each payoff by -E, 0 or E.")],
    shape: Annotated[str, typer.Option(metavar="MxN", help="Rows and columns.")] = "2x2",
    relaxation: Annotated[str, typer.Option(metavar="R", help="Relax each advantage by R eta.")] = "4",
    bound: Annotated[str, typer.Option(metavar="B", help="A deficit above B eta is a violation.")] = "8",
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    resume: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep finished shards here.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the stability lemma on every grid game, estimate and optimal relaxed policy."""
    from exact.sweeps.checkpoints import Checkpoints
    from exact.sweeps.executors import executor
    from exact.sweeps.sweep import LONG_PAIRS, plan, run, seconds_per_pair

    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", shape)):
        raise ValueError(f"--shape: expected rows and columns, as in 2x3, found {shape!r:.40}")
    task = plan(int(sides[1]), int(sides[2]), grid, eta, relaxation, bound)
    saved = Checkpoints(resume, task) if resume else None
    left = task.pairs - (saved.pairs if saved else 0)
    with executor(jobs, scheduler, brief=left < LONG_PAIRS) as workers:
        if left >= LONG_PAIRS:
            size = f"{task.grid.size:,} games and {task.pairs:,} pairs" + f", {left:,} to go" * (
                left < task.pairs
            )
            seconds = left * seconds_per_pair(task) / workers.count
            print(
                f"{size}: about {_duration(seconds)} on {workers.count} core(s) like this one.",
                file=sys.stderr,
            )
        with progress("Sweeping", left) as advance:
            tally = run(task, workers, saved, advance)
    ratio, witness, violations = tally.steps["deficit"]
    if as_json:
        print_json(
            {"games": tally.games, "pairs": tally.pairs, "violations": violations, "worst_ratio": ratio}
            | {"witness": encode(witness), "steps": encode(tally.steps)}
        )
    else:
        print(f"Checked {tally.games:,} games and {tally.pairs:,} pairs. At worst, in units of eta:")
        for step, words in STEPS.items():
            print(f"  {words} {with_decimal(tally.steps[step].ratio)}")
        print(f"{violations:,} pairs have a deficit above {write(task.bound)} eta. The worst pair:")
        print("\n".join(f"  {line}" for line in fields(encode(witness))))
    raise typer.Exit(1 if violations else 0)

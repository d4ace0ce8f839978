"""`exact sweep`: the stability lemma on every game of a grid."""

import re
from typing import Annotated

import typer

from certificates.numbers import write
from certificates.records import encode
from exact.cli.output import JsonOption, print_json, progress
from exact.text import fields, with_decimal

STEPS = {
    "maximin": "a maximin value moves by",
    "advantage": "z moves by",
    "benchmark": "a benchmark policy needs a relaxation of",
    "deficit": "a player's deficit is",
}


def sweep(
    grid: Annotated[int, typer.Option(metavar="G", min=1, help="Payoffs are multiples of 1/G in [0, 1].")],
    eta: Annotated[str, typer.Option(metavar="E", help="Estimates move each payoff by -E, 0 or E.")],
    shape: Annotated[str, typer.Option(metavar="MxN", help="Rows and columns.")] = "2x2",
    relaxation: Annotated[str, typer.Option(metavar="R", help="Relax each advantage by R eta.")] = "4",
    bound: Annotated[str, typer.Option(metavar="B", help="A deficit above B eta is a violation.")] = "8",
    jobs: Annotated[int | None, typer.Option(metavar="N", min=1, help="Default: all cores.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the stability lemma on every grid game, estimate and optimal relaxed policy."""
    from exact.sweeps.sweep import plan, run

    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", shape)):
        raise ValueError(f"--shape: expected rows and columns, as in 2x3, found {shape!r:.40}")
    task = plan(int(sides[1]), int(sides[2]), grid, eta, relaxation, bound)
    with progress("Sweeping", task.pairs) as advance:
        tally = run(task, jobs, advance)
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

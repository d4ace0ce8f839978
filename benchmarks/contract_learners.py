"""The contract learners' regret against T and m: prints a Markdown table, and saves the plot to the given path."""

import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

from exact.contracts.families import needle, sawtooth
from exact.contracts.problem import problem
from exact.contracts.simulation import simulate
from exact.files import write_atomically
from exact.repeats import Estimate
from exact.reports import figures, regret_plot
from exact.reports.regret_plot import Panel

RUNS, LONG, SHORT = 10, [10**k for k in range(3, 8)], [10**3, 10**4, 10**5, 3 * 10**5]
OUTCOMES = 2, 10, 100, 1000
TEETH = sawtooth(4, 2, 1)
# The cost of work moves the best contract between x = 1/5 and x = 3/5.
DRIFT = sawtooth(1) | {
    "distributions": [[1, 0], [0, 1]],
    "instances": [{"costs": [0, cost]} for cost in ("1/5", "3/5", "1/5")],
}


def spread(m: int) -> dict[str, Any]:
    """The sawtooth's U from m distinct rewards: each action mixes the uniform law with the best outcome."""
    rewards = [Fraction(j, m - 1) for j in range(m)]
    laws = [[2 * q / m] * (m - 1) + [2 * q / m + p - q] for q, p in TEETH["distributions"]]
    return TEETH | {"rewards": rewards, "distributions": laws, "A": [[r] for r in rewards], "b": [0] * m}


def regret(document: dict[str, Any], learner: str, T: int) -> Estimate:
    return simulate(problem(document | {"T": T}), learner, RUNS).regret


def main() -> None:
    suites = {"suite": 16}
    settings = {
        "Sawtooth": [
            ("optimism", TEETH, "optimism", LONG),
            ("elimination, suites of 16", TEETH | suites, "elimination", LONG),
        ],
        "Drifting cost": [("restarts", DRIFT, "restarts", SHORT)],
        "Needle on [1/3, 1/3 + 1/100]": [("the stated rule", needle("1/3", "1/100"), "stated", LONG)],
    }
    panels = [
        Panel(title, "T", {label: {T: regret(d, name, T) for T in Ts} for label, d, name, Ts in rows}, {})
        for title, rows in settings.items()
    ]
    curves = {
        name: {m: regret(spread(m) | extra, name, 10**4) for m in OUTCOMES}
        for name, extra in [("optimism", {}), ("elimination", suites), ("restarts", {})]
    }
    panels.append(Panel("Sawtooth, T = 10,000", "outcomes", curves, {}))
    print("| instance | learner | against | range | slope |\n|---|---|---|---|--:|")
    for panel in panels:
        for label, curve in panel.curves.items():
            span, slope = f"{min(curve):,} to {max(curve):,}", regret_plot.slope(curve)
            print(f"| {panel.title} | {label} | {panel.parameter} | {span} | {slope:.2f} |")
    figure = regret_plot.draw([panels[:2], panels[2:]])
    figure.axes[-1].set_ylim(50, 2000)  # room for the legend
    write_atomically(path := Path(sys.argv[1]), figures.render(figure, figures.image_format(path)))


if __name__ == "__main__":
    main()

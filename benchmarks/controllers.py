"""The three controllers on hard and ordinary games: prints a Markdown table, and saves the plot to the given path."""

import sys
from pathlib import Path
from typing import Any

from exact.files import write_atomically
from exact.population.learners import CONTROLLERS
from exact.population.simulation import simulate
from exact.population.society import society
from exact.reports import figures, regret_plot
from exact.sweeps.executors import executor

GAMES: dict[str, dict[str, Any]] = {
    "null": {"family": "null"},
    "alternative": {"family": "alternative"},
    "noise": {"family": "noise"},
    "dilemma": {"A": [[0.6, 0], [1, 0.2]], "B": [[0.6, 1], [0, 0.2]]},
    "uneven trade": {"A": [[0.9, 0.1], [0.3, 0.2]], "B": [[0.3, 0.2], [0.6, 0.1]]},
}
N, T, RUNS = 16, 10**7, 20
SIZES = {
    "T": {t: (N, t) for t in (10**5, 10**6, T, 10**8, 10**9)},
    "N": {n: (n, T) for n in (1, 4, N, 64, 256)},
}


def main() -> None:
    print("| game | controller | regret | exponent in T | exponent in N | largest share of the bound |")
    print("|---|---|--:|--:|--:|--:|")
    panels: dict[str, list[regret_plot.Panel]] = {"T": [], "N": []}
    with executor() as workers:
        for game, entry in GAMES.items():
            curves: dict[str, dict[str, regret_plot.Curve]] = {"T": {}, "N": {}}
            for name in CONTROLLERS:
                rows = {
                    (n, t): simulate(
                        society({"N": n, "T": t, "types": [entry | {"mass": 1}]}), name, RUNS, 0, workers.map
                    ).overall
                    for n, t in {size for sizes in SIZES.values() for size in sizes.values()}
                }
                for parameter, sizes in SIZES.items():
                    curves[parameter][name] = {x: rows[size].regret for x, size in sizes.items()}
                slopes = [regret_plot.slope(curves[parameter][name]) for parameter in SIZES]
                share = max(
                    (row.regret.mean / row.upper_bound for row in rows.values() if row.upper_bound),
                    default=None,
                )
                mean, _, high = rows[N, T].regret
                cells = ["" if x is None else f"{x:.2g}" for x in (*slopes, share)]
                print(
                    f"| {game} | {name} | {mean:,.0f} ± {high - mean:,.0f} | {' | '.join(cells)} |",
                    flush=True,
                )
            for parameter in SIZES:
                panels[parameter].append(regret_plot.Panel(game, parameter, curves[parameter], {}))
    figure = regret_plot.draw(list(zip(*panels.values())))
    write_atomically(path := Path(sys.argv[1]), figures.render(figure, figures.image_format(path)))


if __name__ == "__main__":
    main()

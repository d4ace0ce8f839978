"""The RelExp3-style learner on the lower-bound game: prints a Markdown table, and saves the plot to the given path."""

import sys
from pathlib import Path

from exact.files import write_atomically
from exact.monitoring.problem import lower_bound
from exact.monitoring.simulation import minimax_floor, simulate
from exact.reports import family_plot, figures, regret_plot

SYMBOLS, T, RUNS = (2, 3, 5, 9, 17, 33), 10**5, 100


def main() -> None:
    panel = family_plot.panel({F: simulate(lower_bound(F, T), RUNS) for F in SYMBOLS}, T)
    print("| F | under u | under u' | (F - 1)/45 |\n|--:|--:|--:|--:|")
    for F in SYMBOLS:
        cells = [
            f"{curve[F].mean:.3f} ± {curve[F].high - curve[F].mean:.3f}" for curve in panel.curves.values()
        ]
        print(f"| {F} | {' | '.join(cells)} | {minimax_floor(F):.3f} |")
    figure = regret_plot.draw([[panel]])
    write_atomically(path := Path(sys.argv[1]), figures.render(figure, figures.image_format(path)))


if __name__ == "__main__":
    main()

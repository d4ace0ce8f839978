"""Regret against a parameter, with confidence intervals and fitted slopes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from exact.repeats import Estimate, exponent
from exact.text import plain

Curve = Mapping[int, Estimate]


class Panel(NamedTuple):
    title: str
    parameter: str
    curves: Mapping[str, Curve]
    bounds: Mapping[str, Mapping[int, float]]
    quantity: str = "regret"


def slope(curve: Curve) -> float | None:
    return exponent(list(curve), [point.mean for point in curve.values()])


def draw(rows: Sequence[Sequence[Panel]]) -> Figure:
    figure = Figure(figsize=(4.2 * len(rows[0]), 3.6 * len(rows)), layout="constrained")
    for panels, line in zip(rows, figure.subplots(len(rows), len(rows[0]), squeeze=False)):
        for panel, axes in zip(panels, line):
            for name, curve in panel.curves.items():
                means, errors = [p.mean for p in curve.values()], [p.high - p.mean for p in curve.values()]
                label = name if (fitted := slope(curve)) is None else f"{name}, slope {fitted:.2f}"
                axes.errorbar(list(curve), means, errors, marker="o", markersize=3, capsize=2, label=label)
            for (name, bound), style in zip(panel.bounds.items(), ("--", "-.", ":")):
                axes.plot(list(bound), list(bound.values()), style, color="gray", linewidth=1, label=name)
            positive = all(slope(curve) is not None for curve in panel.curves.values())
            axes.set(
                xscale="log",
                yscale="log" if positive else "symlog",
                xlabel=panel.parameter,
                ylabel=panel.quantity,
            )
            xs = sorted({x for curve in panel.curves.values() for x in curve})
            if xs[-1] < 100 * xs[0]:  # a short logarithmic axis would get labels that overlap
                axes.set_xticks(xs, [f"{x:,}" for x in xs])
                axes.set_xticks([], minor=True)
            axes.set_title(plain(panel.title), parse_math=False)
            axes.legend(fontsize=7)
    return figure

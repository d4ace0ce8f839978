"""Where each of several affine functions is the least, on a segment or in a polygon."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from matplotlib.figure import Figure

from certificates.games import dot

Point = tuple[Fraction, ...]


def clip(corners: Sequence[Point], form: Sequence[Fraction]) -> list[Point]:
    """The part of a convex polygon, in homogeneous coordinates, where a linear form is not negative."""
    kept: list[Point] = []
    for p, q in zip(corners, [*corners[1:], *corners[:1]]):
        a, b = dot(form, p), dot(form, q)
        kept += [p] * (a >= 0)
        if a * b < 0:
            kept.append(tuple((a * y - b * x) / (a - b) for x, y in zip(p, q)))
    return list(dict.fromkeys(kept))


def cell(corners: Sequence[Point], costs: Sequence[Sequence[Fraction]], action: int) -> list[Point]:
    for other in costs:
        corners = clip(corners, [x - y for x, y in zip(other, costs[action])])
    return list(corners)


def draw(
    shapes: Mapping[str, Sequence[tuple[float, float]]], xlabel: str, ylabel: str, fill: bool = True
) -> Figure:
    """A shape with one or two corners is drawn as a point or a thick line."""
    figure = Figure(figsize=(6.5, 4.8), layout="constrained")
    axes = figure.subplots()
    for label, corners in shapes.items():
        if len(corners) > 2 and fill:
            axes.fill(*zip(*corners), alpha=0.5, edgecolor="black", label=label)
        elif corners:
            axes.plot(*zip(*corners), marker="o", linewidth=3, label=label, zorder=4 - len(corners) / 2)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    if len(shapes) <= 20:
        figure.legend(loc="outside right upper", fontsize=8)
    return figure


def monitoring_cells(loss: Sequence[Sequence[Fraction]]) -> Figure:
    """For two outcomes, the least expected loss; for three, the simplex seen from above."""
    E = len(loss[0])
    simplex = [tuple(Fraction(i == j) for j in range(E)) for i in range(E)]
    scale = max(1, *(abs(x) / 10**100 for row in loss for x in row))  # floats must hold the heights
    shapes = {
        f"action {a}": [
            (float(u[1]), float(u[2] if E == 3 else dot(row, u) / scale)) for u in cell(simplex, loss, a)
        ]
        for a, row in enumerate(loss)
    }
    return draw(
        shapes, "probability of outcome 1", "probability of outcome 2" if E == 3 else "least expected loss"
    )

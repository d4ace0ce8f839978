"""Where each of several affine functions is the least, on a segment or in a polygon."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain, product

from matplotlib.figure import Figure

from certificates.contracts import Answer, Rules
from certificates.games import dot
from exact.lp.linprog import linprog
from exact.reports.figures import Scale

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


def draw(shapes: Mapping[str, Sequence[Point]], xlabel: str, ylabel: str) -> Figure:
    """A shape with one or two corners is drawn as a point or a thick line."""
    sx, sy = (Scale.spanning(min(values), max(values)) for values in zip(*chain(*shapes.values())))
    figure = Figure(figsize=(6.5, 4.8), layout="constrained")
    axes = figure.subplots()
    for label, shape in shapes.items():
        if len(corners := [(sx(x), sy(y)) for x, y in shape]) > 2:
            axes.fill(*zip(*corners), alpha=0.5, edgecolor="black", label=label)
        elif corners:
            axes.plot(*zip(*corners), marker="o", linewidth=3, label=label, zorder=4 - len(corners) / 2)
    axes.set(xlabel=sx.label(xlabel), ylabel=sy.label(ylabel))
    if len(shapes) <= 20:
        figure.legend(loc="outside right upper", fontsize=8)
    return figure


def monitoring_cells(loss: Sequence[Sequence[Fraction]]) -> Figure:
    """For two outcomes, the least expected loss; for three, the simplex seen from above."""
    E = len(loss[0])
    simplex = [tuple(Fraction(i == j) for j in range(E)) for i in range(E)]
    shapes = {
        f"action {a}": [(u[1], u[2] if E == 3 else dot(row, u)) for u in cell(simplex, loss, a)]
        for a, row in enumerate(loss)
    }
    return draw(
        shapes, "probability of outcome 1", "probability of outcome 2" if E == 3 else "least expected loss"
    )


def contract_cells(rules: Rules, answer: Answer) -> Figure:
    """For one parameter, U on each cell; for two, the cells."""
    d, instance = rules.d, rules.instance
    if d > 2:
        raise ValueError("--plot needs a template with one or two parameters")
    ends = [
        [
            s
            * (
                linprog([s * (k == j) for k in range(d)], instance.G, instance.h, bounds=(None, None)).fun
                or 0
            )
            for s in (1, -1)
        ]
        for j in range(d)
    ]
    box = [tuple(map(Fraction, corner)) for corner in product(*ends, [1])]
    corners = box[:2] + box[:1:-1]  # in order around the box
    for row, side in zip(instance.G, instance.h):
        corners = clip(corners, [*(-x for x in row), side])
    costs, shapes = [[-x for x in line] for line in rules.lines], {}
    for i in answer.played:
        shapes[f"action {i}"] = [
            (x[0], x[1] if d == 2 else rules.welfare[i] + dot(costs[i], x)) for x in cell(corners, costs, i)
        ]
    return draw(shapes, "x" if d == 1 else "x[0]", "the principal's utility" if d == 1 else "x[1]")

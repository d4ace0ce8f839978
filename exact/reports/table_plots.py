"""Pictures of the bit-length and running-time tables."""

from collections.abc import Mapping, Sequence
from math import nan

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exact.reports import bit_lengths, running_times


def _panels(*titles: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(4.2 * len(titles), 4.6), layout="constrained")
    return figure, [figure.add_subplot(1, len(titles), i, title=title) for i, title in enumerate(titles, 1)]


def _legend(axes: Axes) -> None:
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=3, frameon=False, fontsize="small")


def _by_side(axes: Axes, sides: Sequence[int], quantity: str) -> None:
    axes.set(xscale="log", yscale="log", xlabel="Actions of each player", ylabel=quantity)
    axes.set_xticks(sides, map(str, sides))
    axes.set_xticks([], minor=True)
    _legend(axes)


def lengths(rows: Sequence[bit_lengths.Row]) -> Figure:
    """Shows z, which is long even where a policy is a single joint action."""
    figure, panels = _panels("Random games", "Hadamard games", "Empirical games")

    def curve(axes: Axes, points: dict[int, bit_lengths.Row], label: str) -> None:
        _, largest, bound = zip(*(row.outputs["z"] for row in points.values()))
        [line] = axes.plot(list(points), largest, "o-", ms=4, label=label)
        axes.plot(list(points), bound, "--", color=line.get_color(), linewidth=1)

    for axes, family in zip(panels, ("random", "Hadamard")):
        square = [r for r in rows if r.case.family == family and len(set(r.case.shape)) == 1]
        for size in sorted({r.case.parameters["bits"] for r in square}, reverse=True):
            points = {r.case.shape[0]: r for r in square if r.case.parameters["bits"] == size}
            curve(axes, points, f"{size} bits")
        _by_side(axes, sorted({r.case.shape[0] for r in square}), "Bits")

    shape = max(r.case.shape for r in rows if r.case.family == "empirical")
    estimated = [r for r in rows if r.case.family == "empirical" and r.case.shape == shape]
    for N in sorted({r.case.parameters["N"] for r in estimated}, reverse=True):
        points = {r.case.parameters["T"]: r for r in estimated if r.case.parameters["N"] == N}
        curve(panels[2], points, f"N = {N:,}")
    panels[2].set(xscale="log", xlabel="Rounds T", ylabel="Bits", ylim=(0, None))
    panels[2].set_title("Empirical {}x{} games".format(*shape))
    _legend(panels[2])
    figure.suptitle("Length of z: the largest seen (solid) and the proved bound (dashed)")
    return figure


def times(rows: Sequence[running_times.Row]) -> Figure:
    """At the middle one of the payoff lengths. A peer's line ends where it runs out of time."""
    sizes = sorted({row.bits for row in rows})
    rows = [row for row in rows if row.bits == sizes[len(sizes) // 2]]
    sides = [row.side for row in rows]
    figure, panels = _panels("Stages of relaxed_policy", *running_times.CALLS)
    series: list[Sequence[Mapping[str, running_times.Time]]] = [[row.steps for row in rows]]
    series += [[row.calls[call] for row in rows] for call in running_times.CALLS]
    for axes, cells in zip(panels, series):
        for name in cells[0]:
            seconds = [nan if isinstance(time := cell[name], str) else time for cell in cells]
            axes.plot(sides, seconds, "o-", ms=4, label=name)
        _by_side(axes, sides, "Seconds")
    figure.suptitle(f"Running times on random games with {rows[0].bits}-bit payoffs")
    return figure

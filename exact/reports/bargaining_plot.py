"""A picture of one game: the feasible payoffs, the maximin point and the bargaining point."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from textwrap import fill

from matplotlib.figure import Figure

from exact.games.game import Game
from exact.reports.figures import Scale, brief
from exact.text import plain

MAX_DOTS = 2_000  # past this many joint actions only the corners are marked

Point = tuple[int, int]
Payoff = Sequence[Fraction]


def convex_hull(points: Iterable[Point]) -> list[Point]:
    """The corners, anticlockwise, by Andrew's monotone chain. A segment has two, and a point one."""

    def half(ordered: Iterable[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    distinct = sorted(set(points))
    return half(distinct) + half(reversed(distinct)) or distinct


def draw(game: Game, maximin: Payoff, bargaining: Payoff, relaxed: Payoff | None = None) -> Figure:
    _, _, A, B, den = game.bimatrix
    sx, sy = (Scale.spanning(Fraction(min(nums), den), Fraction(max(nums), den)) for nums in (A, B))

    def coordinates(points: Iterable[Point]) -> Iterable[tuple[float, ...]]:
        return zip(*[(sx(Fraction(a, den)), sy(Fraction(b, den))) for a, b in points])

    figure = Figure(figsize=(6.4, 6), layout="constrained")
    axes = figure.subplots()
    pure = sorted(set(zip(A, B)))
    corners = convex_hull(pure)
    axes.fill(*coordinates(corners), facecolor="#dbe9f6", edgecolor="#4a7fb0", label="Feasible payoffs")
    dots, name = (pure, "Joint actions") if len(pure) <= MAX_DOTS else (corners, "Extreme joint actions")
    axes.plot(*coordinates(dots), ".", color="#4a7fb0", label=name)

    axes.axvline(sx(maximin[0]), color="0.6", linestyle=":", linewidth=1)
    axes.axhline(sy(maximin[1]), color="0.6", linestyle=":", linewidth=1)
    # Hollow markers of different sizes stay visible where the points coincide.
    for name, point, marker, size, colour, face in (
        ("Maximin point", maximin, "s", 11, "black", "none"),
        ("Bargaining point", bargaining, "*", 13, "#d55e00", "#d55e00"),
        ("Relaxed point", relaxed, "o", 17, "#009e73", "none"),
    ):
        if point:
            label = f"{name} ({brief(point[0])}, {brief(point[1])})"
            axes.plot(sx(point[0]), sy(point[1]), marker, ms=size, color=colour, mfc=face, label=label)

    axes.set(xlabel=sx.label("Payoff of player 1"), ylabel=sy.label("Payoff of player 2"))
    axes.margins(0.08)
    axes.set_title(fill(plain(game.title), 60, max_lines=3, placeholder="..."), parse_math=False)
    figure.legend(loc="outside lower center", frameon=False, labelspacing=0.8, fontsize="small", ncols=2)
    return figure

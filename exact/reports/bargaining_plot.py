"""A picture of one game: the feasible payoffs, the maximin point and the bargaining point."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, log10
from textwrap import fill
from typing import NamedTuple

from matplotlib.figure import Figure

from certificates.numbers import write
from exact.games.game import Game
from exact.text import decimal, plain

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


class _Scale(NamedTuple):
    """Shows a payoff as (payoff - origin) / 10^power, so that floats can tell any game's points apart."""

    origin: Fraction
    power: int

    @classmethod
    def spanning(cls, low: Fraction, high: Fraction) -> "_Scale":
        origin = low if 0 < (high - low) * 10**4 < abs(low) else Fraction(0)
        size = max(abs(low - origin), abs(high - origin)) or Fraction(1)
        power = floor(log10(size.numerator) - log10(size.denominator))
        return cls(origin, power if abs(power) > 4 else 0)

    def __call__(self, payoff: Fraction) -> float:
        return float((payoff - self.origin) / Fraction(10) ** self.power)

    def label(self, player: int) -> str:
        shift = f" above its minimum of {_brief(self.origin)}" if self.origin else ""
        unit = f", in units of 1e{self.power}" if self.power else ""
        return f"Payoff of player {player}{shift}{unit}"


def _brief(x: Fraction) -> str:
    return exact if len(exact := write(x)) <= 9 else f"\N{ALMOST EQUAL TO}{decimal(x)}"


def draw(game: Game, maximin: Payoff, bargaining: Payoff, relaxed: Payoff | None = None) -> Figure:
    _, _, A, B, den = game.bimatrix
    sx, sy = (_Scale.spanning(Fraction(min(nums), den), Fraction(max(nums), den)) for nums in (A, B))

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
            label = f"{name} ({_brief(point[0])}, {_brief(point[1])})"
            axes.plot(sx(point[0]), sy(point[1]), marker, ms=size, color=colour, mfc=face, label=label)

    axes.set(xlabel=sx.label(1), ylabel=sy.label(2))
    axes.margins(0.08)
    axes.set_title(fill(plain(game.title), 60, max_lines=3, placeholder="..."), parse_math=False)
    figure.legend(loc="outside lower center", frameon=False, labelspacing=0.8, fontsize="small", ncols=2)
    return figure

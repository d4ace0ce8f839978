"""The panel of regret against the number of symbols, on the lower-bound game of partial monitoring."""

from collections.abc import Mapping

from exact.monitoring.simulation import Curves, minimax_floor, normalised
from exact.reports.regret_plot import Panel


def panel(results: Mapping[int, Curves], T: int) -> Panel:
    bounds = {"lower bound, (F - 1)/45": {F: minimax_floor(F) for F in results}}
    return Panel(f"lower-bound game, T = {T:,}", "F", normalised(results, T), bounds, "regret / sqrt(T)")

"""Linear programs in floating point, as HiGHS takes them."""

from collections.abc import Mapping, Sequence
from typing import Any

import highspy
import numpy as np

Ranges = tuple[Sequence[float], Sequence[float]]  # the lower ends, and the upper
Status, BasisStatus = highspy.HighsModelStatus, highspy.HighsBasisStatus


def model(
    cost: Sequence[float],
    bounds: Ranges,
    rows: Sequence[Mapping[int, float]],
    sides: Ranges,
    **options: object,
) -> Any:
    """Minimise cost.x, with x within `bounds` and the rows within `sides`. Silent, and not run yet."""
    highs, n, m = highspy.Highs(), len(cost), len(rows)
    # Presolve would drop the basis between runs, and settle an infeasible or unbounded program without one.
    usual = {"output_flag": False, "presolve": "off", "simplex_iteration_limit": 50 * (m + n)}
    for option in (usual | options).items():
        highs.setOptionValue(*option)
    highs.addVars(n, *np.array(bounds, float))
    highs.changeColsCost(n, np.arange(n), np.array(cost, float))
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([j for row in rows for j in row], int)
    values = np.array([x for row in rows for x in row.values()], float)
    highs.addRows(m, *np.array(sides, float), starts[-1], starts[:-1], columns, values)
    return highs


def run(highs: Any) -> Any:
    """Solve from the last basis, and return the `Status`."""
    highs.run()
    return highs.getModelStatus()

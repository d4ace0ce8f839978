"""The same society at other horizons and sizes."""

from collections.abc import Mapping
from math import lcm
from pathlib import Path
from typing import Any

from exact.population.society import MAX_DYADS, MAX_PLAYS, Society, society


def _ladder(top: int, unit: int, least: int, most: int) -> list[int]:
    """Five multiples of `unit`, each about four times the last: up to `top`, or past it if there is no room below."""
    bottom = max(least, top // 256 // unit * unit)
    steps = [bottom * 4**k for k in range(5)]
    return sorted({top, *(x for x in steps if x <= most and not top / 2 < x < 2 * top)})


def rescaled(document: Mapping[str, Any], folder: Path) -> dict[str, dict[int, Society]]:
    """By parameter and value. A hard family's default eps follows N and T."""
    N, T, types = society(document, folder)
    unit = lcm(*(kind.mass.denominator for kind in types))
    values = {
        "T": _ladder(T, 1, max(len(kind.laws) for kind in types), MAX_PLAYS // N),
        "N": _ladder(N, unit, unit, min(MAX_DYADS, MAX_PLAYS // T)),
    }
    return {name: {x: society({**document, name: x}, folder) for x in xs} for name, xs in values.items()}

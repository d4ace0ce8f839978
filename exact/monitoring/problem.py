"""A game, the environments that it is played in, and a horizon; and their file."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from certificates.numbers import write
from exact.files import check_keys, suggestion
from exact.monitoring.game import MAX_OUTCOMES, lower_bound_game, parse
from exact.numbers import entries, rational, whole

MAX_ROUNDS, MAX_LOSS, FAMILY = 10**10, 10**100, "lower-bound"


class Problem(NamedTuple):
    loss: Sequence[Sequence[Fraction | int]]
    feedback: Sequence[Sequence[object]]
    environments: dict[str, list[Fraction]]
    T: int
    F: int | None = None  # of the lower-bound family


def least_horizon(F: int) -> int:
    """From here on (F - 1) Delta <= 9/34, so the divergence is at most 17 Delta^2 and the lower bound holds."""
    return -(-68 * (F - 1) ** 2 // 81)


def lower_bound(F: int, T: int) -> Problem:
    """The second action is optimal under u and the first under u', with a gap of 2 (F - 1) Delta."""
    if (least := least_horizon(F)) > T:
        raise ValueError(f"for F = {F} the lower-bound environments need a T of at least {least:,}")
    delta = Fraction(1 / sqrt(17 * T))
    p = Fraction(1, 2) - (F - 2) * delta
    u = [p + delta, *[Fraction(0), 2 * delta] * (F - 2), p - delta]
    return Problem(*lower_bound_game(F), {"u": u, "u'": u[::-1]}, T, F)


def _distribution(values: Any, outcomes: int) -> list[Fraction]:
    u = [rational(x, f"environment[{i}]") for i, x in enumerate(entries(values, "environment"))]
    if len(u) != outcomes:
        raise ValueError(f"environment has {len(u)} entries, but the game has {outcomes} outcomes")
    if min(u) < 0:
        raise ValueError(f"environment[{u.index(min(u))}] is negative")
    if sum(u) != 1:
        raise ValueError(f"environment sums to {write(sum(u, Fraction(0))):.40}, not 1")
    return u


def problem(document: Mapping[str, Any]) -> Problem:
    """From the keys of a monitoring simulation file."""
    keys = ["family", "F"] if "family" in document else ["loss", "feedback", "environment"]
    check_keys(document, [*keys, "T"], ["name"])
    T = whole(document["T"], "T", 1, MAX_ROUNDS)
    if "family" in document:
        if (name := str(document["family"]).strip().lower()) != FAMILY:
            raise ValueError(f"unknown family {name!r:.40}; {suggestion(name, [FAMILY])}")
        return lower_bound(whole(document["F"], "F", 2, MAX_OUTCOMES // 2 + 1), T)
    loss, feedback = parse(document["loss"], document["feedback"])
    if any(abs(x) > MAX_LOSS for row in loss for x in row):
        raise ValueError("a loss is past 1e100 in size, the limit for a simulation")
    return Problem(loss, feedback, {"given": _distribution(document["environment"], len(loss[0]))}, T)

"""The time of each LP and of the check, and of whole calls beside each installed peer."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import log
from random import Random
from statistics import linear_regression, median
from typing import Any, NamedTuple

from certificates import check
from exact import Game, bargain, maximin, relaxed_policy
from exact.games.solvers import certified, search
from exact.reports import peer_forms, peers, timing
from exact.reports.bit_lengths import ETA, RELAXATION
from exact.reports.families import uniform
from exact.reports.peer_forms import Matrix
from exact.reports.tabular import Cell, Measure, Table
from exact.reports.units import duration

STEPS = "maximin LP 1", "maximin LP 2", "bargaining LP", "relaxed LP", "check", "whole call"
CALLS: dict[str, peers.Task] = {"maximin": peer_forms.maximin, "bargain": peer_forms.bargain}
FIT_FROM = 10  # in smaller games, fixed costs hide the growth


class Scope(NamedTuple):
    sides: Sequence[int]
    bits: Sequence[int]
    games: int  # for each row
    peer_games: int
    limit: float  # seconds for a peer


QUICK = Scope(sides=[2, 5, 10, 20, 50], bits=[8, 64, 256], games=3, peer_games=1, limit=0.5)
FULL = Scope(sides=[2, 3, 5, 10, 20, 30, 50], bits=[4, 8, 32, 64, 256], games=9, peer_games=3, limit=5)

Time = float | str  # seconds, or why there are none


class Row(NamedTuple):
    side: int
    bits: int
    steps: dict[str, float]
    calls: dict[str, dict[str, Time]]  # by call, then by solver


def _seconds(work: Callable[[], object]) -> float:
    return timing.timed(work).seconds


def _step_times(A: Matrix, B: Matrix) -> list[float]:
    """The stages of `relaxed_policy`, in the order of STEPS."""
    programs: list[float] = []

    def clocked(solve: Callable[..., Any], *problem: Any) -> Any:
        answer, seconds = timing.timed(partial(solve, *problem))
        programs.append(seconds)
        return answer

    certificate = certified(search, clocked, Game(A, B).bimatrix, (ETA, Fraction(RELAXATION)))
    return [
        *programs[-4:],  # of the search that the checker accepted
        _seconds(lambda: check(certificate)),
        _seconds(lambda: relaxed_policy(Game(A, B), ETA, RELAXATION).payoff),
    ]


def _ours(call: str, problem: peers.Problem) -> Any:
    return maximin(*problem).value if call == "maximin" else bargain(Game(*problem)).payoff


def _outcome(result: peers.Result, certified: Sequence[Any], limit: float) -> Time:
    if result.failure:
        return "failed"
    if any(theirs not in (None, ours) for theirs, ours in zip(result.answers, certified)):
        return "wrong"  # lrs 7.1 can be, on 32-bit payoffs
    return result.seconds if result.answers and result.seconds < limit else f"over {duration(limit)}"


def _call_times(
    games: Sequence[peers.Problem], names: Sequence[str], limit: float
) -> dict[str, dict[str, Time]]:
    """A peer bargains in the form that was its fastest for the maximin value, if any finished."""
    times: dict[str, dict[str, Time]] = {}
    forms = {name: peers.entrants([name]) for name in names}
    for players, (call, task) in enumerate(CALLS.items(), 1):
        problems = [game[:players] for game in games]
        runs = [timing.timed(partial(_ours, call, problem)) for problem in problems]
        times[call] = {"exact": median(run.seconds for run in runs)}
        for name in names:
            if not forms[name]:
                times[call][name] = times["maximin"][name]
                continue
            best, *_ = peers.race(forms[name], task, problems, limit)
            times[call][name] = _outcome(best, [run.answer for run in runs], limit)
            forms[name] = [best.peer] if best.answers and best.seconds < limit else []
    return times


def cases(scope: Scope) -> list[tuple[int, int]]:
    return list(product(scope.sides, scope.bits))


def measure(side: int, bits: int, scope: Scope, seed: int) -> Row:
    rng = Random(f"times {side} {bits} {seed}")
    games = [[uniform(bits)(rng, side, side) for _ in range(2)] for _ in range(scope.games)]
    steps = map(median, zip(*(_step_times(*game) for game in games)))
    names = list(filter(peers.installed, peers.NAMES)) if timing.CAN_FORK else []
    return Row(
        side, bits, dict(zip(STEPS, steps)), _call_times(games[: scope.peer_games], names, scope.limit)
    )


def exponents(rows: Sequence[Row], step: str) -> tuple[float, float]:
    """x and y in time = c side^x bits^y, by least squares on logarithms.

    The rows form a grid, so the two slopes can be fitted one at a time.
    """
    points = [(log(r.side), log(r.bits), log(r.steps[step])) for r in rows if r.side >= FIT_FROM]
    sides, bits, times = zip(*points)
    return linear_regression(sides, times).slope, linear_regression(bits, times).slope


def _cell(time: Time) -> Cell:
    return time if isinstance(time, str) else Measure(float(f"{time:.4g}"), duration(time))


def tables(rows: Sequence[Row], scope: Scope, setting: str) -> dict[str, Table]:
    """By the stems of their files."""
    clock = "CPU time" if timing.CAN_FORK else "Elapsed time"
    no_peers = "" if timing.CAN_FORK else " Peers are not timed, for this platform cannot fork."
    return {
        "running-times": Table(
            "Running times",
            ["shape", "bits", *STEPS],
            [[f"{r.side}x{r.side}", r.bits, *map(_cell, r.steps.values())] for r in rows],
            f"{clock} of relaxed_policy and its stages: the median of {scope.games} random games. "
            + " ".join(setting.split()),
        ),
        "growth": Table(
            "Fitted growth",
            ["stage", "side exponent", "bits exponent"],
            [[step, *(Measure(round(x, 2), f"{x:z.2f}") for x in exponents(rows, step))] for step in STEPS],
            f"Time as a power of the side times a power of the bits, from {FIT_FROM}x{FIT_FROM} up.",
        ),
        "peers": Table(
            "Beside the peers",
            ["call", "shape", "bits", *rows[0].calls["maximin"]],
            [
                [call, f"{r.side}x{r.side}", r.bits, *map(_cell, r.calls[call].values())]
                for call, r in product(CALLS, rows)
            ],
            f"{clock} of whole calls, ours with its check. Games a row: {scope.peer_games}.{no_peers}",
        ),
    }

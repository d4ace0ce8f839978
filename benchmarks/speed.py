"""Our solvers against the fastest installed exact peer: CPU time on one core, as a Markdown table.

Our time runs from Fraction input to the answer's numbers, and includes the check of the certificate.
A batch is timed from integer arrays until all its games are solved and checked; only against our own
single calls are its items read too. exact/reports/peers.py says what a peer's time includes.
Every answer that a peer finishes is compared with ours. Run this on a quiet machine.
"""

import os

from exact.reports.timing import ONE_THREAD, pin, timed

os.environ.update(ONE_THREAD)  # before NumPy loads

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from exact import Game, bargain, bargain_many, maximin, relaxed_policy
from exact.reports import peer_forms
from exact.reports.families import HARD, Family, signed_hilbert, uniform
from exact.reports.peer_forms import Matrix
from exact.reports.peers import LIBRARIES, NAMES, Peer, Problem, Task, entrants, race
from exact.reports.setting import setting
from exact.reports.units import duration, figure

BITS = (8, 64)
LIMIT = 12.0  # seconds for a peer, unless it takes longer to tell whether the target is met
FLOAT_GUIDED = ("QSopt_ex", "SoPlex")  # the others pivot on rationals throughout: hopeless from 100x100


class Row(NamedTuple):
    work: str
    ours: float
    rival: str
    theirs: float | None  # None if no rival could be timed
    target: float
    over: bool = False  # the rival was stopped, so that its time and the ratio are lower bounds

    def __str__(self) -> str:
        cells = ["", "", f"{self.target:g}x", "not measured"]
        if self.theirs is not None:
            ratio, over = self.theirs / self.ours, "over " * self.over
            cells[:2] = over + duration(self.theirs), f"{over}{figure(ratio)}x"
            cells[3] = "yes" if ratio >= self.target else "unknown" if self.over else "**no**"
        return "| " + " | ".join([self.work, duration(self.ours), self.rival, *cells]) + " |"


def numbers(result: Any, *names: str) -> Any:
    """Read the named parts of a result, which may build them on demand. Returns the first."""
    first, *_ = [getattr(result, name) for name in names]
    return first


def bargained(result: Any) -> Any:
    return numbers(result, "payoff", "maximin", "advantage", "policy")


def our_maximin(A: Matrix) -> Any:
    return numbers(maximin(A), "value", "strategy", "punishment")


def our_bargain(A: Matrix, B: Matrix) -> Any:
    return bargained(bargain(Game(A, B)))


def our_relaxed(A: Matrix, B: Matrix) -> Any:
    return numbers(relaxed_policy(Game(A, B), "1/64"), "payoff", "policy")


def our_two_maximins(A: Matrix, transposed_B: Matrix) -> Any:
    return our_maximin(A), our_maximin(transposed_B)


def measure(solve: Callable[..., Any], problems: Sequence[Problem]) -> tuple[list[Any], float]:
    """The answers and the median time, after a call to warm up."""
    solve(*problems[0])
    runs = [timed(partial(solve, *problem)) for problem in problems]
    return [run.answer for run in runs], median(run.seconds for run in runs)


def compare(work: str, rival: object, ours: Sequence[Any], theirs: Sequence[Any]) -> None:
    if any(their is not None and our != their for our, their in zip(ours, theirs)):
        sys.exit(f"{work}: {rival} gives another answer than ours")


def contest(work: str, task: Task, problems: Sequence[Problem], peers: Sequence[Peer], target: float) -> Row:
    answers, ours = measure(our_maximin if task is peer_forms.maximin else our_bargain, problems)
    results = race(peers, task, problems, max(LIMIT, 1.25 * target * ours))
    for result in results:
        compare(work, result.peer, answers, result.answers)
        outcome = result.failure or "over " * (not result.answers) + duration(result.seconds)
        print(f"  {work}: {result.peer}: {outcome}", file=sys.stderr)
    if not results or results[0].failure:
        return Row(work, ours, "none", None, target)
    best = results[0]
    rival = str(best.peer) if best.answers else "none finished"
    return Row(work, ours, rival, best.seconds, target, over=not best.answers)


def draw(rng: Random, family: Family, m: int, n: int, games: int, players: int = 1) -> list[Problem]:
    return [[family(rng, m, n) for _ in range(players)] for _ in range(games)]


def one_batch(rng: Random, n: int, top: int, target: float) -> Iterator[Row]:
    games, sample = (100_000 if top <= 16 else 20_000), 500
    work = f"`bargain_many` {n}x{n}, payoffs 0 to {top:,}, per game"
    A, B = np.random.default_rng(rng.getrandbits(64)).integers(top, endpoint=True, size=(2, games, n, n))
    solved = bargain_many(A, B)  # compiles
    ours = median(timed(partial(bargain_many, A, B)).seconds for _ in range(3)) / games
    problems = list(zip(A[:sample].tolist(), B[:sample].tolist()))
    answers, reading = timed(lambda: [bargained(solved[i]) for i in range(sample)])
    times = {}
    for peer in entrants(["PPL"]):
        theirs, times[peer] = peer.run(peer_forms.bargain, problems, LIMIT)
        compare(work, peer, answers, theirs)
    best = min(times, key=times.__getitem__, default=None)
    yield Row(work, ours, str(best or "none"), times[best] / sample if best else None, target)
    singles, seconds = timed(lambda: [our_bargain(*problem) for problem in problems])
    compare(work, "bargain", answers, singles)
    yield Row(f"{work}, items read", ours + reading / sample, "our `bargain`", seconds / sample, 1)


def batch(rng: Random) -> Iterator[Row]:
    for top, target in (16, 100), (2**16 - 1, 4):
        for n in 2, 3, 4:
            yield from one_batch(rng, n, top, target)


def small(rng: Random) -> Iterator[Row]:
    for n in 2, 3, 5, 10:
        peers = entrants([*LIBRARIES, "lrs"] if n == 10 else LIBRARIES)  # starting a program costs too much
        for bits in BITS:
            problems = draw(rng, uniform(bits), n, n, games=15, players=2)
            yield contest(f"`bargain` {n}x{n}, {bits} bits", peer_forms.bargain, problems, peers, 1.5)


def random_maximins(rng: Random, n: int, games: int, peers: Sequence[Peer], target: float) -> Iterator[Row]:
    for bits in BITS:
        problems = draw(rng, uniform(bits), n, n, games)
        yield contest(f"`maximin` {n}x{n}, {bits} bits", peer_forms.maximin, problems, peers, target)


def maximins(rng: Random) -> Iterator[Row]:
    yield from random_maximins(rng, 20, 9, entrants(NAMES), 4)
    yield from random_maximins(rng, 50, 5, entrants([*FLOAT_GUIDED, "lrs"]), 6)
    yield from random_maximins(rng, 100, 3, entrants(FLOAT_GUIDED), 10)
    yield from random_maximins(rng, 200, 3, entrants(FLOAT_GUIDED), 20)


def huge(rng: Random) -> Iterator[Row]:
    """One game and one form, for each run of a peer takes many seconds."""
    peers = [peer for peer in entrants(FLOAT_GUIDED) if peer.form == "packing"]
    yield from random_maximins(rng, 400, 1, peers, 30)


def joint(rng: Random) -> Iterator[Row]:
    """Taking at most twice the time is a ratio of at least 0.5."""
    for bits in BITS:
        problems = draw(rng, uniform(bits), 100, 100, games=5, players=2)
        _, both = measure(our_two_maximins, [(A, list(zip(*B))) for A, B in problems])
        for name, solve in ("bargain", our_bargain), ("relaxed_policy", our_relaxed):
            _, ours = measure(solve, problems)
            yield Row(f"`{name}` 100x100, {bits} bits", ours, "its two `maximin` calls", both, 0.5)


def hard(rng: Random) -> Iterator[Row]:
    sides = {name: 30 if "1e400" in name else 40 for name in HARD if HARD[name] is not signed_hilbert}
    cases = [(name, HARD[name], n, n) for name, n in sides.items()]
    cases += [("signed Hilbert", signed_hilbert, n, n) for n in (20, 40, 60)]
    cases += [(f"{bits} bits", uniform(bits), m, n) for m, n in ((5, 500), (500, 5)) for bits in BITS]
    for name, family, m, n in cases:
        peers = entrants([*FLOAT_GUIDED, "lrs", *LIBRARIES], (False,) if m == n else (False, True))
        problems = draw(rng, family, m, n, 1 if family is signed_hilbert else 3)  # there is only the one
        if family is signed_hilbert:  # floats are of no use here
            peers.sort(key=lambda peer: peer.form != "direct")
        yield contest(f"`maximin` {m}x{n}, {name}", peer_forms.maximin, problems, peers, 1)


GROUPS = {"batch": batch, "small": small, "maximin": maximins, "huge": huge, "joint": joint, "hard": hard}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no group is named {min(unknown)!r}; choose from {', '.join(GROUPS)}")
    print(setting(pin(), arguments.seed))
    print("| work | our time | fastest peer | its time | ratio | target | met |")
    print("|---|--:|---|--:|--:|--:|---|", flush=True)
    for name in arguments.groups or GROUPS:
        for row in GROUPS[name](Random(f"{name} {arguments.seed}")):
            print(row, flush=True)


if __name__ == "__main__":
    main()

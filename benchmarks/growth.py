"""Every public call and command at a usual size and at ten times that, as a Markdown table.

Each size in turn is multiplied by ten while the others stay. Times are CPU time on one core. A command's
includes its start-up; a call's does not, nor the making of its input. Memory is the whole process's peak.
"""

import os

from exact.reports.timing import ONE_THREAD, pin, timed, within

os.environ.update(ONE_THREAD)  # before NumPy loads

import argparse
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import inputs
import numpy as np

import certificates
import exact
from exact import contracts, monitoring, population
from exact.contracts import problem as contract_problem
from exact.contracts import simulation as contract_simulation
from exact.contracts.families import sawtooth
from exact.contracts.learners import LEARNERS
from exact.monitoring import problem as monitoring_problem
from exact.monitoring import simulation as monitoring_simulation
from exact.population import simulation, society
from exact.reports.setting import setting
from exact.reports.units import duration, figure
from exact.sweeps import sweep

LIMIT, RUNS = 600, 2  # seconds for one measurement; runs of a simulation
Job = Callable[[], object]
Work = tuple[Callable[..., Job], dict[str, int]]  # makes a job of the given sizes; and the usual sizes


def call(solve: Callable[..., object], make: Callable[..., inputs.Document], **usual: int) -> Work:
    """Solve the problem that `make` gives as keyword arguments."""
    return lambda **sizes: partial(solve, **make(**sizes)), usual


def given(solve: Callable[[Any], object], make: Callable[..., Any], **usual: int) -> Work:
    return lambda **sizes: partial(solve, make(**sizes)), usual


def command(line: str, make: Callable[..., str] = str, **usual: int) -> Work:
    """Run a command on what `make` gives: a file's text if the line names a file, and else a last argument."""

    def job(**sizes: int) -> Job:
        words, made = line.split(), make(**sizes)
        if "." in words[-1]:
            Path(words[-1]).write_text(made)
        else:
            words += made.split()
        arguments = [sys.executable, "-m", "exact", *words]
        return partial(subprocess.run, arguments, check=True, stdout=subprocess.DEVNULL, timeout=LIMIT / 2)

    return job, usual


def as_json(make: Callable[..., inputs.Document]) -> Callable[..., str]:
    return lambda **sizes: inputs.as_json(make(**sizes))


def policy(solve: Callable[..., Any], *more: str, **game: Any) -> object:
    return solve(exact.Game(**game), *more).policy


def saved_game(suffix: str, **sizes: int) -> Path:
    (path := Path(f"game.{suffix}")).write_text(inputs.game_file(suffix, **sizes))
    return path


def batch(games: int, payoffs: int, digits: int) -> inputs.Document:
    shape = 2, games, isqrt(payoffs), isqrt(payoffs)
    return dict(zip("AB", np.random.default_rng(0).integers(10**digits, size=shape)))


def grid(pairs: int) -> int:
    """Of 1x2 games, which have (3 grid + 1)^4 pairs."""
    return round(float(pairs**0.25 - 1) / 3)


def drive(dyads: int, rounds: int) -> None:
    controller = population.Controller([dyads], [(2, 2)], rounds)
    for _ in range(rounds):
        controller.observe([[(row / 2, column / 4) for row, column in controller.assign()[0]]])


def classified(**sizes: int) -> monitoring.Classification:
    return monitoring.classify(**inputs.monitoring(**sizes))


def drifting(teeth: int) -> list[contracts.Solution]:
    return [contracts.best_contract(sawtooth(teeth, raised)) for raised in (1, 2)]


def chain(rounds: int, symbols: int) -> inputs.Document:
    return {"family": "lower-bound", "F": symbols, "T": rounds}


def market(rounds: int, outcomes: int = 10, actions: int = 5) -> inputs.Document:
    return inputs.contract(outcomes, actions, 1) | {"T": rounds}


def simulated(
    simulate: Callable[..., object], parse: Callable[..., object], *names: str
) -> Callable[..., object]:
    return lambda document: simulate(parse(document), *names, RUNS)


CERTIFICATES: dict[str, tuple[Callable[[int], Any], dict[str, int]]] = {
    "bargain": (lambda n: exact.bargain(exact.Game(**inputs.game(n))), {"payoffs": 10_000}),
    "linprog": (lambda n: exact.linprog(**inputs.network_program(n)), {"entries": 30_000}),
    "monitoring": (lambda n: monitoring.classify(**inputs.monitoring(n, 5, 3)), {"actions": 10}),
    "contract": (lambda n: contracts.best_contract(inputs.contract(n, 20, 2)), {"outcomes": 1000}),
}


def certificate(kind: str, **size: int) -> Any:
    return CERTIFICATES[kind][0](*size.values()).certificate


def written(kind: str, **size: int) -> str:
    return certificates.dumps(certificate(kind, **size))


def works() -> Iterator[tuple[str, Work]]:
    yield "linprog, dense", call(exact.linprog, inputs.dense_program, rows=40, columns=40, digits=3)
    yield "linprog, network", call(exact.linprog, inputs.network_program, entries=300_000)
    yield "maximin", given(exact.maximin, inputs.matrix, rows=100, columns=100, digits=3)
    yield "maximin, square", call(lambda A, B: exact.maximin(A), inputs.game, payoffs=10_000)
    yield "maximin, small", given(exact.maximin, partial(inputs.matrix, 3, 3), digits=1000)
    for solve, more in (exact.bargain, ()), (exact.relaxed_policy, ("1/64",)):
        yield solve.__name__, call(partial(policy, solve, *more), inputs.game, payoffs=10_000, digits=3)
    yield "bargain_many", call(exact.bargain_many, batch, games=20_000, payoffs=4, digits=1)
    for suffix in "nfg", "json", "toml", "csv":
        yield (
            f"read_game, {suffix}",
            given(exact.read_game, partial(saved_game, suffix), payoffs=10_000, digits=3),
        )
    yield "prove", call(exact.prove, inputs.inequality, variables=2, degree=2, digits=3)
    for kind, (_, size) in CERTIFICATES.items():
        for step, make in ("check", certificate), ("dumps", certificate), ("loads", written):
            yield (
                f"certificates.{step}, {kind}",
                given(getattr(certificates, step), partial(make, kind), **size),
            )
    sizes = {"actions": 10, "outcomes": 5, "digits": 3}
    yield "classify", call(monitoring.classify, inputs.monitoring, **sizes)
    yield (
        "classify, tied",
        call(monitoring.classify, partial(inputs.monitoring, outcomes=8, digits=0), actions=15),
    )
    yield "overlap", given(monitoring.Classification.overlap, classified, **sizes)
    yield (
        "best_contract",
        given(contracts.best_contract, inputs.contract, outcomes=1000, actions=20, parameters=2, digits=4),
    )
    yield "best_contract, sawtooth", given(contracts.best_contract, sawtooth, teeth=20)
    yield "variation_budget", given(contracts.variation_budget, drifting, teeth=8)
    yield "schedule", given(lambda n: population.schedule(n, 9, n), lambda digits: 10**digits, digits=9)
    yield "Controller", call(drive, dict, dyads=10, rounds=1000)
    for name, payoffs in ("tuned", 100), ("adaptive", 10):
        run = simulated(simulation.simulate, society.society, name)
        yield (
            f"simulate, {name}",
            given(run, inputs.society, dyads=1000, rounds=10**6, payoffs=payoffs, types=2),
        )
    run = simulated(monitoring_simulation.simulate, monitoring_problem.problem)
    yield "simulate, monitoring", given(run, chain, rounds=10**5, symbols=10)
    for name in LEARNERS:
        run = simulated(contract_simulation.simulate, contract_problem.problem, name)
        yield f"simulate, {name}", given(run, market, rounds=10**4, outcomes=100, actions=5)
    yield "sweep", given(sweep.run, lambda pairs: sweep.plan(1, 2, grid(pairs), "1/64"), pairs=10**6)
    for line in "--help", "verify", "audit", "tables":
        yield f"exact {line}", command(line)
    yield "exact solve, 2x2", command("solve game.toml", partial(inputs.game_file, "toml", 4))
    nfg = partial(inputs.game_file, "nfg")
    yield "exact solve --certificate", command("solve --certificate c.json game.nfg", nfg, payoffs=16_000)
    yield "exact check", command("check c.json", partial(written, "bargain"), payoffs=16_000)
    yield (
        "exact sweep",
        command("sweep --shape 1x2 --eta 1/64 --grid", lambda pairs: str(grid(pairs)), pairs=10**6),
    )
    yield "exact prove", command("prove c.toml", lambda claims: inputs.claims(claims), claims=10)
    yield (
        "exact simulate, society",
        command("simulate s.json", as_json(inputs.society), dyads=1000, rounds=10**6),
    )
    yield (
        "exact simulate, monitoring",
        command("simulate m.json", as_json(partial(chain, symbols=3)), rounds=10**5),
    )
    yield "exact simulate, contracts", command("simulate c.json", as_json(market), rounds=10**5)
    yield "exact monitoring", command("monitoring m.json", as_json(inputs.monitoring), **sizes)
    large = as_json(partial(inputs.contract, actions=200, parameters=3))
    yield "exact contract", command("contract c.json", large, outcomes=1000)


def measure(name: str, work: Work, sizes: dict[str, int]) -> tuple[float, int]:
    """Seconds and MiB. It runs in a process of its own, so that peaks do not carry over."""
    make, usual = work
    with TemporaryDirectory() as folder, chdir(folder):
        if not (is_command := name.startswith("exact ")):
            make(**usual)()  # loads and compiles what the call needs
        seconds = timed(make(**sizes)).seconds
    return seconds, resource.getrusage(
        resource.RUSAGE_CHILDREN if is_command else resource.RUSAGE_SELF
    ).ru_maxrss >> 10


def rows(name: str, work: Work) -> Iterator[list[str]]:
    usual = work[1]
    before, memory = within(LIMIT, partial(measure, name, work, usual))
    if not usual:
        yield ["", duration(before), "", "", str(memory)]
    for axis, size in usual.items():
        try:
            after, peak = within(LIMIT, partial(measure, name, work, usual | {axis: 10 * size}))
            cells = [duration(after), f"{figure(after / before)}x", f"{memory} to {peak}"]
        except (TimeoutError, ChildProcessError):
            cells = ["**did not finish**", "", ""]
        yield [f"{size:,} {axis}", duration(before), *cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the start of a row's name (default: all)")
    starts = tuple(parser.parse_args().names or [""])
    for start in starts:
        if not any(name.startswith(start) for name, _ in works()):
            parser.error(f"no row's name starts with {start!r}")
    print(setting(pin(), 0))
    print("| work | usual size | time | at ten times | ratio | MiB |\n|---|---|--:|--:|--:|--:|", flush=True)
    for name, work in works():
        for cells in rows(name, work) if name.startswith(starts) else ():
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

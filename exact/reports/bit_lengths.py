"""The lengths of the four LPs' outputs, measured beside their proved bounds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, product
from random import Random
from statistics import median_low
from typing import NamedTuple

from certificates.lengths import Lengths, bits, lengths
from exact.games.game import Game
from exact.games.solvers import relaxed_policy
from exact.population import schedule
from exact.reports.families import uniform
from exact.reports.length_games import empirical, near_bound, tolerance
from exact.reports.tabular import Cell, Group, Table

ETA, RELAXATION = Fraction(1, 64), 4
# In the order of the fields of Lengths.
OUTPUTS = "strategies", "maximin", "policy", "point", "z", "relaxed policy", "relaxed payoff"


class Scope(NamedTuple):
    shapes: Sequence[tuple[int, int]]
    hadamard_sides: Sequence[int]
    bits: Sequence[int]
    empirical_sides: Sequence[int]
    dyads: Sequence[int]
    rounds: Sequence[int]
    games: int  # for each row


QUICK = Scope(
    shapes=[(2, 2), (5, 5), (10, 10), (20, 20), (50, 50)],
    hadamard_sides=[3, 11, 47],
    bits=[4, 32, 256],
    empirical_sides=[4],
    dyads=[1, 10**3, 10**6],
    rounds=[10**3, 10**6, 10**9],
    games=9,
)
FULL = Scope(
    shapes=[(2, 2), (2, 50), (3, 3), (5, 5), (5, 50), (10, 10), (20, 20), (30, 30), (50, 50)],
    hadamard_sides=[3, 7, 11, 19, 31, 47],
    bits=[4, 8, 16, 32, 64, 128, 256],
    empirical_sides=[2, 4, 10],
    dyads=[1, 10**3, 10**6, 10**9],
    rounds=[10**3, 10**6, 10**9, 10**12],
    games=51,
)


class Case(NamedTuple):
    family: str
    shape: tuple[int, int]
    parameters: dict[str, int]
    draw: Callable[[Random], Game]
    eta: Fraction = ETA


class Seen(NamedTuple):
    typical: int
    largest: int
    bound: int


class Row(NamedTuple):
    case: Case
    beta: int
    outputs: dict[str, Seen]


def _random(rng: Random, shape: tuple[int, int], size: int) -> Game:
    family = uniform(size - 1)  # the denominator is one bit longer
    return Game(family(rng, *shape), family(rng, *shape))


def cases(scope: Scope) -> Iterator[Case]:
    for shape, size in product(scope.shapes, scope.bits):
        yield Case("random", shape, {"bits": size}, partial(_random, shape=shape, size=size))
    for k, size in product(scope.hadamard_sides, scope.bits):
        yield Case("Hadamard", (k, k), {"bits": size}, partial(near_bound, k=k, bits=size))
    for k, N, T in product(scope.empirical_sides, scope.dyads, scope.rounds):
        if (plan := schedule(N, k * k, T)).h <= T:  # otherwise the controller estimates nothing
            parameters = {"N": N, "T": T, "q": plan.q, "b": plan.b}
            yield Case("empirical", (k, k), parameters, partial(empirical, k=k, plan=plan), tolerance(plan))


def output_lengths(game: Game, eta: Fraction) -> Lengths:
    """The length of the longest number in each output."""
    relaxed = relaxed_policy(game, eta, RELAXATION)
    bargain = relaxed.bargain
    outputs: list[Iterable[Fraction]] = [
        chain(*bargain.strategies, *bargain.punishments),
        bargain.maximin,
        chain(*bargain.policy),
        bargain.payoff,
        [bargain.advantage],
        chain(*relaxed.policy),
        relaxed.payoff,
    ]
    return Lengths(*(max(bits(x.as_integer_ratio()) for x in output) for output in outputs))


def measure(case: Case, games: int, seed: int) -> Row:
    # Each row has its own generator, so that it does not depend on which others are measured.
    rng = Random(f"{case.family} {case.shape} {case.parameters} {seed}")
    drawn = [case.draw(rng) for _ in range(games)]
    beta = max(bits([*g.bimatrix.A, *g.bimatrix.B, g.bimatrix.den]) for g in drawn)
    bounds = lengths(*case.shape, beta, (RELAXATION * case.eta).denominator.bit_length())
    found = zip(*(output_lengths(game, case.eta) for game in drawn))
    seen = [Seen(median_low(sizes), max(sizes), bound) for sizes, bound in zip(found, bounds)]
    return Row(case, beta, dict(zip(OUTPUTS, seen)))


def tables(rows: Sequence[Row], games: int, seed: int) -> dict[str, Table]:
    """By the stems of their files."""
    given: list[list[Cell]] = []
    estimated: list[list[Cell]] = []
    for case, beta, outputs in rows:
        shape = "{}x{}".format(*case.shape)
        cells: list[Cell] = [[*seen] for seen in outputs.values()]
        if case.family == "empirical":
            estimated.append([shape, *case.parameters.values(), beta, *cells])
        else:
            given.append([case.family, shape, beta, *cells])
    groups = [Group(name, Seen._fields) for name in OUTPUTS]
    note = f"Median / largest / proved bound, over {games} games a row; seed {seed}."
    return {
        "bit-lengths": Table(
            "Bit lengths", ["games", "shape", "β", *groups], given, f"{note} The relaxed LP has η = {ETA}."
        ),
        "empirical-bit-lengths": Table(
            "Bit lengths in the controller's empirical games",
            ["shape", "N", "T", "q", "b", "β", *groups],
            estimated,
            f"{note} N dyads of one type play T rounds, and η is the controller's tolerance.",
        ),
    }

"""The stability lemma on every game of a grid, every estimate of it, and every optimal relaxed policy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil, lcm
from typing import NamedTuple

import numpy as np

from . import batches, evidence, games, grids
from .batches import Games, Search, frozen
from .games import Bargain, Bimatrix, Number, Point, Relaxed, dot
from .grids import MAX_COUNT, Grid
from .lanes import Array, Lanes, lanes
from .stated import Matrix, matrix
from .verdict import require

# An untrusted search, given true games, their estimates, the estimates' point rows, and relaxation * eta in
# the games' units. For each player it returns point rows of the optimal relaxed policy that serves that
# player worst in the true game; each row ends in the three multipliers that `worst_for` needs.
WorstSearch = Callable[[Games, Games, Array, int], Sequence[Array]]

STEPS = ("maximin", "advantage", "benchmark", "deficit")


class Sweep(NamedTuple):
    grid: Grid
    eta: Fraction
    relaxation: Fraction
    bound: Fraction

    @property
    def limits(self) -> dict[str, Fraction]:
        """What the lemma allows at each step, in units of eta."""
        return dict(zip(STEPS, (Fraction(1), Fraction(2), self.relaxation, self.bound)))

    @property
    def pairs(self) -> int:
        movable = max(self.grid.steps + 1 - ceil(self.eta * self.grid.steps), 0)
        return int((self.grid.steps + 1 + 2 * movable) ** self.grid.payoffs)


class Witness(NamedTuple):
    """A game, its estimate, and the policy that attains a step's worst case for `player`."""

    A: Matrix
    B: Matrix
    estimated_A: Matrix
    estimated_B: Matrix
    player: int
    policy: Matrix


class Worst(NamedTuple):
    """The largest value of a step over eta, a pair that attains it, and the pairs past its limit."""

    ratio: Fraction
    witness: Witness
    violations: int


class Tally(NamedTuple):
    """Games start to stop - 1 have been seen; `games` and `pairs` count the orbits that begin among them."""

    start: int
    stop: int
    games: int
    pairs: int
    steps: dict[str, Worst]


def worst_for(answer: Relaxed, true: Sequence[Number], theta: Sequence[Number]) -> Number:
    """The policy is optimal, and no optimal policy earns less of the payoffs `true`. Returns what it earns.

    An optimal policy uses only joint actions on the weighted line, meets both floors, and holds the player
    who weighs more at its floor. Among those actions the policy minimises theta . (true, -A, -B).
    """
    game, (den, (w1, w2), (mu1, mu2), policy) = answer.bargain.game, answer.point
    tight1, tight2 = games.relaxed(answer, batches.beta(game))
    t, t1, t2 = theta
    require(t > 0, "the multiplier of the true payoff is not positive")
    for tight, pinned, k in (tight1, mu1 > mu2, t1), (tight2, mu2 > mu1, t2):
        require((k == 0) | pinned | (tight & (k > 0)), "a floor has a multiplier that it may not have")
    earned = dot(policy, true)
    level, least = mu1 * w1 + mu2 * w2, t * earned - t1 * w1 - t2 * w2
    for r, a, b in zip(true, game.A, game.B):
        off_line = (mu1 * a + mu2 * b) * den < level
        require(off_line | ((t * r - t1 * a - t2 * b) * den >= least), "another optimal policy does worse")
    return earned


def _least(answer: Bargain, slack: Fraction, payoffs: Sequence[Number], table: Array) -> tuple[Point, Lanes]:
    """The optimal policy of a relaxed problem that earns least of `payoffs`, and what it earns."""
    row = lanes(table, len(answer.point.den.values))
    point = evidence.point(row)
    return point, worst_for(Relaxed(answer, slack, Fraction(1), point), payoffs, row[-3:])


def _steps(
    sweep: Sweep, true: Bargain, seen: Bargain, player: int, relaxed: Array, benchmark: Array
) -> Iterator[tuple[str, Sequence[Lanes], Lanes, Point]]:
    """What each step of the lemma bounds: the step, numerators, their denominator, the policy concerned."""
    d, e = true.point.den, seen.point.den
    for step, before, after in [
        ("maximin", true.maximin[player], seen.maximin[player]),
        ("advantage", true.advantage, seen.advantage),
    ]:
        shift = after * d - before * e
        yield step, (shift, shift * -1), d * e, seen.point
    # With no slack, the optimal policies are exactly those that earn the benchmark.
    policy, earned = _least(true, Fraction(0), (seen.game.A, seen.game.B)[player], benchmark)
    floor = seen.advantage + seen.maximin[player]
    yield "benchmark", [floor * policy.den - earned * e], policy.den * e, policy
    policy, earned = _least(seen, sweep.relaxation * sweep.eta, (true.game.A, true.game.B)[player], relaxed)
    yield "deficit", [true.point.payoff[player] * policy.den - earned * d], d * policy.den, policy


def _witness(true: Bimatrix, seen: Bimatrix, player: int, worst: Point, g: int) -> Witness:
    def cells(numbers: Sequence[Lanes], den: int) -> Matrix:
        return matrix([x.at(g) for x in numbers], den, true.columns)

    A, B, seen_A, seen_B = (cells(numbers, true.den) for numbers in (true.A, true.B, seen.A, seen.B))
    return Witness(A, B, seen_A, seen_B, player + 1, cells(worst.policy, worst.den.at(g)))


def _pairs(
    sweep: Sweep,
    true: Bargain,
    seen: Bargain,
    tables: Sequence[Array],
    weight: Array,
    tally: dict[str, Worst],
) -> None:
    """Check one batch of pairs, and add it to the tally."""
    unit = sweep.eta * true.game.den
    broken = {step: np.zeros(len(weight), bool) for step in STEPS}
    for player in range(2):
        for step, nums, den, worst in _steps(sweep, true, seen, player, *tables[player::2]):
            for num in nums:
                broken[step] |= num.above(sweep.limits[step] * unit, den)
                old = tally.get(step)
                if old is None or num.above(old.ratio * unit, den).any():
                    g, ratio = num.largest_over(den)
                    witness = _witness(true.game, seen.game, player, worst, g)
                    tally[step] = Worst(ratio / unit, witness, old.violations if old else 0)
    for step, worst_so_far in tally.items():
        tally[step] = worst_so_far._replace(violations=worst_so_far.violations + int(weight @ broken[step]))


def shard(sweep: Sweep, start: int, stop: int, search: Search, search_worst: WorstSearch) -> Tally:
    """Check the orbits that begin at games start to stop - 1. Renaming changes none of the quantities."""
    grid, eta, relaxation, _ = sweep
    require(eta > 0 and sweep.pairs < MAX_COUNT, "eta is not positive, or the sweep is too large")
    m, n, steps = grid
    one = lcm(steps, eta.denominator, (relaxation * eta).denominator)
    unit, slack = int(eta * one), int(relaxation * eta * one)
    dtype = np.int64 if max(one, unit) < 2**63 else object
    count, pairs, tally = 0, 0, dict[str, Worst]()
    for digits, sizes in grids.orbits(grid, start, stop):
        table = digits.astype(dtype) * (one // steps)
        count += int(sizes.sum())
        solved = [np.array(rows) for rows in search(frozen(m, n, table, one))]
        for game, signs in grids.estimates(table, unit, one):
            true = frozen(m, n, table[game], one)
            seen = frozen(m, n, table[game] + signs.astype(dtype) * unit, one)
            found = search(seen)
            known = [rows[game] for rows in solved]
            worst = [*search_worst(true, seen, found[2], slack), *search_worst(seen, true, known[2], 0)]
            answers = batches.bargains(true, known), batches.bargains(seen, found)
            _pairs(sweep, *answers, worst, sizes[game], tally)
            pairs += int(sizes[game].sum())
    return Tally(start, stop, count, pairs, tally)


def combine(sweep: Sweep, shards: Iterable[Tally]) -> Tally:
    """Add up the shards, in order. Their ranges must tile the grid, and their orbits count every pair."""
    stop, count, pairs, steps = 0, 0, 0, dict[str, Worst]()
    for part in shards:
        require(stop == part.start <= part.stop, "a shard begins at game {}, not at {}", part.start, stop)
        stop, count, pairs = part.stop, count + part.games, pairs + part.pairs
        for step, new in part.steps.items():
            old = steps.get(step, new._replace(violations=0))
            worse = new if new.ratio > old.ratio else old
            steps[step] = worse._replace(violations=old.violations + new.violations)
    require(stop == count == sweep.grid.size, "the shards cover {} of {} games", count, sweep.grid.size)
    require(pairs == sweep.pairs, "the shards cover {} of {} pairs", pairs, sweep.pairs)
    return Tally(0, stop, count, pairs, steps)

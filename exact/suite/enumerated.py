"""The claims about bargaining that are checked game by game, and their controls."""

from fractions import Fraction
from functools import cache, partial
from itertools import product

from certificates import families
from certificates.grids import Grid
from certificates.stability import Sweep, Tally
from certificates.writing import encode
from exact.games.batch_search import search
from exact.suite.claims import Claim, Finding, Status
from exact.sweeps import sweep

GRIDS = Grid(2, 2, 4), Grid(2, 3, 2), Grid(3, 3, 1)
SIDES = range(2, 7)
EPSILONS = Fraction(1, 16), Fraction(3, 50), Fraction(1, 17), Fraction(1, 128), Fraction(1, 1000)
SWEEP = sweep.plan(2, 2, 2, "1/64")


def _grid(grid: Grid) -> str:
    payoffs = "{0, 1}" if grid.steps == 1 else f"multiples of 1/{grid.steps}"
    return f"{grid.rows}x{grid.columns} games in {payoffs}"


def _geometry(grid: Grid) -> Finding:
    games, unequal, gaps = zip(*families.geometry(grid, search))
    worst = f"{sum(unequal):,} have unequal advantages, up to {max(gaps)} apart"
    return Finding("checked", f"all {sum(games):,} {_grid(grid)}", worst)


def _first_stage(grid: Grid) -> Finding:
    tie = families.first_stage_tie(grid, search)
    if tie is None:
        return Finding("undecided", f"no joint action ties with the benchmark in {_grid(grid)}")
    worst = "joint action ({}, {}) also attains z, with another payoff".format(*tie.action)
    return Finding("refuted", f"one of the {_grid(grid)}", worst, encode(tie))


@cache
def _tally(plan: Sweep) -> Tally:
    return sweep.run(plan)


def _step(step: str, plan: Sweep = SWEEP) -> Finding:
    tally = _tally(plan)
    ratio, witness, violations = tally.steps[step]
    covered = f"all {tally.games:,} {_grid(plan.grid)}, {tally.pairs:,} pairs, eta = {plan.eta}"
    worst = f"{ratio} eta" + (f", {violations:,} violations" if violations else "")
    return Finding("refuted" if violations else "checked", covered, worst, encode(witness))


def _lower_bound(epsilons: tuple[Fraction, ...]) -> Finding:
    games, gains = zip(*(families.lower_bound(*case, search) for case in product(SIDES, SIDES, epsilons)))
    shapes = f"{SIDES[0]}x{SIDES[0]} to {SIDES[-1]}x{SIDES[-1]}"
    covered = f"{sum(games):,} games, {shapes}, eps = {', '.join(map(str, epsilons))}"
    status: Status = "checked" if min(gains) >= Fraction(3, 4) else "refuted"
    return Finding(status, covered, f"v1 = 1/2 + {min(gains)} eps")


CLAIMS = [
    *(
        Claim(
            f"geometry-{grid.rows}x{grid.columns}",
            "The benchmark is the only lexicographically optimal payoff, in either order of the advantages; "
            "and no feasible payoff gives more to the player with the smaller advantage.",
            partial(_geometry, grid),
        )
        for grid in GRIDS
    ),
    Claim(
        "control-first-stage",
        "Maximising the smaller advantage alone determines the payoff.",
        partial(_first_stage, GRIDS[0]),
        control=True,
    ),
    Claim(
        "sweep-maximin",
        "Errors of at most eta in the payoffs move each maximin value by at most eta.",
        partial(_step, "maximin"),
    ),
    Claim("sweep-advantage", "Such errors move z by at most 2 eta.", partial(_step, "advantage")),
    Claim(
        "sweep-benchmark",
        "Every policy that earns the true benchmark is feasible in the estimate's problem, relaxed by 4 eta.",
        partial(_step, "benchmark"),
    ),
    Claim(
        "sweep-stability",
        "Every optimal policy of that relaxed problem leaves each player at most 8 eta below the benchmark.",
        partial(_step, "deficit"),
    ),
    Claim(
        "control-bound-5",
        "With the relaxation 4 eta, the deficit is at most 5 eta.",
        partial(_step, "deficit", SWEEP._replace(bound=Fraction(5))),
        control=True,
    ),
    Claim(
        "control-relaxation-1",
        "With the relaxation 1 eta, the deficit is at most 8 eta.",
        partial(_step, "deficit", SWEEP._replace(relaxation=Fraction(1))),
        control=True,
    ),
    Claim(
        "lower-bound-games",
        "A null game has maximin values 1/2 and the benchmark (1/2, 1). An alternative has maximin values "
        "1/2 and 1/2 + d with 0 <= d <= eps, the policy 2d on a0 and 1 - 2d on j, and v1 >= 1/2 + 3 eps/4.",
        partial(_lower_bound, EPSILONS),
    ),
    Claim(
        "control-large-epsilon",
        "An alternative still has v1 >= 1/2 + 3 eps/4 at eps = 1/7.",
        partial(_lower_bound, (Fraction(1, 7),)),
        control=True,
    ),
]

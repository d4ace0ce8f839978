"""Games on which a relaxed policy does as badly as it can."""

from fractions import Fraction
from itertools import product

import numpy as np

from certificates import Rejected, check, evidence
from certificates.algebra import Algebra
from certificates.batches import frozen
from certificates.estimates import Estimate, meanings
from certificates.expressions import term
from certificates.games import Relaxed
from certificates.numbers import vector, write
from certificates.refutations import Refutation
from certificates.statements import Statement, instance
from certificates.terms import parts
from certificates.writing import state_bargain, state_relaxed
from exact.games.batch_search import search
from exact.games.game import Game
from exact.games.solvers import bargain
from exact.sweeps.worst_case import search_worst

HALF = Fraction(1, 2)


def tight(kappa: Fraction) -> tuple[Game, Game, Fraction]:
    """A game, its estimate and eta, with the deficit (kappa + 3) eta, for kappa >= 1.

    The estimate's top row is an edge of equal totals, whose far end just meets player 1's floor.
    """
    eta = 1 / (2 * kappa + 6)

    def payoffs(*cells: Fraction | int) -> list[list[Fraction]]:
        return [[HALF + k * eta for k in row] for row in (cells[:2], cells[2:])]

    true = Game(payoffs(2, -kappa - 1, 0, 0), payoffs(2, kappa + 2, 0, 0))
    return true, Game(payoffs(1, -kappa, -1, -1), payoffs(1, kappa + 2, 1, 1)), eta


def fragile(eta: Fraction) -> tuple[Game, Game, Fraction]:
    """A game, its estimate and eta, with a deficit of (2 - kappa)/4 for every small eta."""
    B = [[1, 0], [0, HALF]]
    return Game([[HALF] * 2] * 2, B), Game([[HALF - eta] * 2, [HALF - eta, HALF + eta]], B), eta


def worst_estimates(true: Game, seen: Game, eta: Fraction, kappa: Fraction) -> list[Estimate]:
    """For each player, the estimate with the optimal relaxed policy that serves it worst."""
    cells = [x for game in (true, seen) for matrix in (game.A, game.B) for row in matrix for x in row]
    (slack, *nums), one = vector([kappa * eta, *cells])
    real, estimated = (frozen(*true.shape, table, one) for table in np.array(nums, object).reshape(2, 1, -1))
    tables = search(estimated)
    game = seen.bimatrix._replace(A=estimated.A[0].tolist(), B=estimated.B[0].tolist(), den=one)
    found = evidence.bargain(game, *(table[0].tolist() for table in tables))
    stated, stated_seen = (state_bargain(bargain(game).certificate) for game in (true, seen))
    points = [evidence.point(rows[0].tolist()) for rows in search_worst(real, estimated, tables[2], slack)]
    return [
        Estimate(stated, state_relaxed(Relaxed(found, eta, kappa, point))._replace(bargain=stated_seen))
        for point in points
    ]


def refute_by_game(statement: Statement) -> Refutation | None:
    """For a statement about the deficit at one relaxation, `kappa == ...`."""
    own = instance(statement)
    unknowns = {part.value for part in parts(*(f.term for f in own.given + own.show)) if part.op == "sym"}
    if not {"eta", "kappa", "deficit"} <= unknowns or statement.names:
        return None
    symbol = term("kappa", own.scope)
    sides = [symbol - fact.term for fact in own.given]
    kappas = [Algebra().form(side).constant() for side in sides]
    for kappa in (Fraction(int(k.p), int(k.q)) for k in kappas if k is not None and k >= 0):
        games = [tight(kappa), *(fragile(Fraction(1, 2 ** (2**k))) for k in range(2, 9))]
        for (true, seen, eta), player in product(games, range(2)):
            game = worst_estimates(true, seen, eta, kappa)[player]
            point = {name: write(value) for name, value in meanings(game).items()}
            try:
                check(refutation := Refutation(statement, point, game))
            except Rejected:
                continue
            return refutation
    return None

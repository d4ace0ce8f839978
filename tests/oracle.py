"""Brute-force answers in plain Fractions. Nothing here comes from the product, and nothing pivots."""

from fractions import Fraction
from itertools import combinations


def dot(u, v):
    return sum((a * b for a, b in zip(u, v, strict=True)), Fraction(0))


def flat(matrix):
    return [Fraction(x) for row in matrix for x in row]


def _reduce(equations):
    """Gauss-Jordan on pairs (row, side): the reduced rows, side last, by the column that each leads."""
    led = {}
    for row, side in equations:
        row = [Fraction(x) for x in (*row, side)]
        for j, other in led.items():
            if row[j]:
                row = [a - row[j] * b for a, b in zip(row, other)]
        lead = next((j for j, a in enumerate(row) if a), None)
        if lead is not None:
            row = [a / row[lead] for a in row]
            led = {j: [a - r[lead] * b for a, b in zip(r, row)] if r[lead] else r for j, r in led.items()}
            led[lead] = row
    return led


def _rank(constraints):
    return len(_reduce((row, 0) for row, _ in constraints))


def _solution(n, equations):
    """Some solution in n unknowns, or None."""
    led = _reduce(equations)
    return None if n in led else [led[j][n] if j in led else Fraction(0) for j in range(n)]


def corners(n, at_most, equal):
    """Feasible points, among them one on each minimal face: every vertex, if there are vertices."""
    for tight in combinations(at_most, _rank(at_most + equal) - _rank(equal)):
        x = _solution(n, [*equal, *tight])
        if x is not None and all(dot(row, x) <= side for row, side in at_most):
            yield x


def constraints(c, A_ub=None, b_ub=None, A_eq=None, b_eq=None, bounds=(0, None)):
    """SciPy's arguments as pairs (row, side): the inequalities, bounds included, and the equations."""
    if bounds and not isinstance(bounds[0], list | tuple):
        bounds = [bounds] * len(c)
    at_most = list(zip(A_ub or [], b_ub or [], strict=True))
    for j, pair in enumerate(bounds):
        for sign, limit in zip((-1, 1), pair):
            if limit is not None:
                at_most.append(([sign * (k == j) for k in range(len(c))], sign * limit))
    return at_most, list(zip(A_eq or [], b_eq or [], strict=True))


def linprog(c, *args, **kwargs):
    """The status, and the minimum or None."""
    at_most, equal = constraints(c, *args, **kwargs)
    values = [dot(c, x) for x in corners(len(c), at_most, equal)]
    if not values:
        return "infeasible", None
    rays = corners(len(c), [(row, 0) for row, _ in at_most], [(row, 0) for row, _ in equal] + [(c, -1)])
    return ("optimal", min(values)) if next(rays, None) is None else ("unbounded", None)


def maximin(A):
    """What the player who picks the row of A can guarantee."""
    m = len(A)
    guarantees = [([-a for a in column] + [1], 0) for column in zip(*A)]
    signs = [([-(k == i) for k in range(m + 1)], 0) for i in range(m)]
    return max(x[m] for x in corners(m + 1, guarantees + signs, [([1] * m + [0], 1)]))


def is_distribution(p):
    return min(p) >= 0 and sum(p) == 1


def undominated(A, B):
    """A one-row game of the payoff pairs that no other pair beats: no optimum needs the rest."""
    pairs = []
    for a, b in sorted(zip(flat(A), flat(B)), reverse=True):
        if not pairs or b > pairs[-1][1]:
            pairs.append((a, b))
    return [[a for a, _ in pairs]], [[b for _, b in pairs]]


def payoff(A, B, policy):
    """What a distribution over joint actions, given by rows, pays each player."""
    return dot(flat(A), flat(policy)), dot(flat(B), flat(policy))


def bargain(A, B, s=None):
    """The maximin values, the advantage z, and the bargaining point. Give s if the values are known."""
    s = s or (maximin(A), maximin(list(zip(*B))))
    gains = {(a - s[0], b - s[1]) for a, b in zip(flat(A), flat(B))}
    # On each side of the diagonal min and max are linear, so the best point is a corner of the hull
    # or lies where one of its edges crosses the diagonal.
    candidates = list(gains)
    for (a, b), (c, d) in combinations(gains, 2):
        if (a - b) * (c - d) < 0:
            t = (a - b) / (a - b - c + d)
            candidates.append((a + t * (c - a), b + t * (d - b)))
    best = max(candidates, key=lambda gain: (min(gain), max(gain)))
    return s, min(best), (s[0] + best[0], s[1] + best[1])


def relaxed_floors(A, B, eta, relaxation=4, s=None):
    """The least that the relaxed problem lets each player get."""
    s, z, _ = bargain(A, B, s)
    return tuple(value + z - relaxation * eta for value in s)


def relaxed_policies(A, B, eta, relaxation=4, s=None):
    """Every vertex of the relaxed problem's optimal face, each given by rows."""
    players = list(zip((flat(A), flat(B)), relaxed_floors(A, B, eta, relaxation, s)))
    m, n = len(A), len(A[0])
    totals = {}
    # A vertex that mixes k joint actions holds k - 1 players at their floors.
    for k in (1, 2, 3):
        for support in combinations(range(m * n), k):
            floors = [([payoffs[a] for a in support], floor) for payoffs, floor in players]
            for tight in combinations(floors, k - 1):
                p = _solution(k, [([1] * k, 1), *tight])
                if p is not None and min(p) >= 0 and all(dot(row, p) >= floor for row, floor in floors):
                    mass = dict(zip(support, p))
                    policy = tuple(tuple(mass.get(i * n + j, 0) for j in range(n)) for i in range(m))
                    totals[policy] = sum(dot(row, p) for row, _ in floors)
    best = max(totals.values())
    return [policy for policy, total in totals.items() if total == best]


def relaxed_total(A, B, eta, relaxation=4, s=None):
    """The relaxed optimum: the largest sum of the two payoffs."""
    return sum(payoff(A, B, relaxed_policies(A, B, eta, relaxation, s)[0]))


def worst_deficit(game, estimate, eta, relaxation=4):
    """The most that a player of game = (A, B) loses to any optimal relaxed policy of the estimate."""
    _, _, point = bargain(*game)
    policies = relaxed_policies(*estimate, eta, relaxation)
    return max(v - w for policy in policies for v, w in zip(point, payoff(*game, policy)))


def confirm_bargain(result, A, B, expected=None):
    """The result holds the right numbers, and a policy that pays them."""
    assert (result.maximin, result.advantage, result.payoff) == (expected or bargain(A, B))
    confirm_policy(result, A, B)


def confirm_policy(result, A, B):
    assert [len(row) for row in result.policy] == [len(row) for row in A]
    assert is_distribution(flat(result.policy))
    assert payoff(A, B, result.policy) == result.payoff

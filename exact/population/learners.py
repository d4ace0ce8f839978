"""What a controller decides for one type. It plans a phase, and learns from the phase's totals once it is over.

Playing round by round and simulating by counts both drive these, so they cannot differ in what is decided.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, log, sqrt
from typing import NamedTuple, Protocol

from certificates.games import Relaxed, dot
from certificates.numbers import Vector
from exact.files import suggestion
from exact.games.frontier import bargaining_point
from exact.games.game import Game, by_row
from exact.games.solvers import maximin, relaxed_policy
from exact.population.schedule import RULES, Rule, schedule, tolerance

CONTROLLERS = "tuned", "stated", "adaptive"


class Phase(NamedTuple):
    """Number the slots of the phase round by round. The learner sees the first `watched` of them.

    With a policy, each slot draws from it. Without, every dyad first goes `laps` times through the K joint
    actions, so that all bear the same cost; in the last 1 to K rounds, slot s plays the joint action s mod K.
    """

    rounds: int
    policy: Vector | None
    watched: int

    def laps(self, K: int) -> int:
        return (self.rounds - 1) // K


class Learner(Protocol):
    b: int  # rewards are rounded down to multiples of 2^-b
    certificate: Relaxed | None

    def plan(self, left: int) -> Phase: ...

    def learn(self, counts: Sequence[int], sums: Sequence[Sequence[int]]) -> None:
        """For each joint action: its watched plays, and each player's total of rounded rewards times 2^b."""


def _pure(K: int, action: int) -> Vector:
    return Vector([int(a == action) for a in range(K)], 1)


class Committing:
    """Explores on a fixed schedule, then commits to the relaxed policy of the estimated game."""

    def __init__(self, n: int, shape: tuple[int, int], T: int, rule: Rule) -> None:
        self.shape, self.K, self.rule = shape, shape[0] * shape[1], rule
        self.schedule = schedule(n, self.K, T, rule)
        self.b = self.schedule.b
        self.certificate: Relaxed | None = None

    def plan(self, left: int) -> Phase:
        _, q, h, _ = self.schedule
        if self.certificate:
            return Phase(left, Vector(self.certificate.point.policy, self.certificate.point.den), 0)
        return Phase(h, None, self.K * q) if h <= left else Phase(left, _pure(self.K, 0), 0)

    def learn(self, counts: Sequence[int], sums: Sequence[Sequence[int]]) -> None:
        means = (tuple(Fraction(total, k << self.b) for total, k in zip(own, counts)) for own in sums)
        game = Game(*(by_row(cells, self.shape[1]) for cells in means))
        self.certificate = relaxed_policy(
            game, tolerance(self.schedule, self.rule), self.rule.relaxation
        ).certificate


class Adaptive:
    """UCRG-style: optimism in episodes, learning from every round. No rate is claimed for it."""

    certificate: Relaxed | None = None

    def __init__(self, n: int, shape: tuple[int, int], T: int) -> None:
        self.n, self.shape, self.K, self.T = n, shape, shape[0] * shape[1], T
        self.b = schedule(n, self.K, T).b
        self.counts, self.sums = [0] * self.K, [[0] * self.K, [0] * self.K]

    def learn(self, counts: Sequence[int], sums: Sequence[Sequence[int]]) -> None:
        self.counts = [old + new for old, new in zip(self.counts, counts)]
        self.sums = [[old + new for old, new in zip(*pair)] for pair in zip(self.sums, sums)]

    def plan(self, left: int) -> Phase:
        """An episode lasts until some action's count is expected to have doubled."""
        if not all(self.counts):
            policy, rounds = None, -(-self.K // self.n)
        else:
            policy = self._policy()
            rounds = min(-(-k * policy.den // (self.n * p)) for k, p in zip(self.counts, policy.nums) if p)
        return Phase(min(rounds, left), policy, self.n * min(rounds, left))

    def _security(self, player: int, upper: list[int], lower: list[int]) -> tuple[int, Vector]:
        """The optimistic maximin strategy's pessimistic value, and the policy of it and its worst reply."""
        cells = by_row(tuple(range(self.K)), self.shape[1])
        lines = list(zip(*cells)) if player else cells
        x, den = maximin([[upper[a] for a in line] for line in lines]).certificate.strategy
        value, reply = min((dot(x, [lower[a] for a in line]), line) for line in zip(*lines))
        weights = dict(zip(reply, x))
        return value // den, Vector([weights.get(a, 0) for a in range(self.K)], den)

    def _policy(self) -> Vector:
        K, one, t = self.K, 1 << self.b, sum(self.counts)
        confidence = log((1 + 2 * K + 16 * K * log(t)) * self.T) / 1.99
        radius = [ceil(one * sqrt(confidence / k)) for k in self.counts]
        eps = one * (2 * K * confidence / t) ** (1 / 3)
        upper = [[min(one, s // k + r) for s, k, r in zip(own, self.counts, radius)] for own in self.sums]
        lower = [[max(0, s // k - r) for s, k, r in zip(own, self.counts, radius)] for own in self.sums]
        (s1, safe1), (s2, safe2) = map(self._security, (0, 1), upper, lower)
        A, B = upper
        _, row = bargaining_point(A, B, [1, s1], [1, s2])
        policy = Vector(row[5:-3], row[0])
        for mixture, den in safe1, safe2, policy:
            if Fraction(dot(mixture, radius), den) > eps / 2:
                return _pure(K, max((a for a in range(K) if radius[a] > eps / 2), key=mixture.__getitem__))
        # One action may give a player more, and cost the other no more than can be told apart yet.
        v1, v2 = row[1] / row[0], row[2] / row[0]
        better = [(B[a] - s2, a) for a in range(K) if A[a] >= max(s1, v1 - eps) and B[a] > v2]
        better += [(A[a] - s1, a) for a in range(K) if B[a] >= max(s2, v2 - eps) and A[a] > v1]
        return _pure(K, max(better)[1]) if better else policy


def learner(controller: str, n: int, shape: tuple[int, int], T: int) -> Learner:
    if controller not in CONTROLLERS:
        raise ValueError(f"unknown controller {controller!r:.40}; {suggestion(str(controller), CONTROLLERS)}")
    return Adaptive(n, shape, T) if controller == "adaptive" else Committing(n, shape, T, RULES[controller])

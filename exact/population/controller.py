"""A controller that is driven round by round."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Any

from certificates.games import Relaxed
from exact.numbers import entries, rational
from exact.population.learners import Learner, learner
from exact.population.schedule import count


class _Type:
    """One type's progress through its learner's phases."""

    def __init__(self, n: int, shape: tuple[int, int], learner: Learner, T: int) -> None:
        self.n, self.columns, self.K, self.learner = n, shape[1], shape[0] * shape[1], learner
        self._begin(T)

    def _begin(self, left: int) -> None:
        self.phase, self.slot = self.learner.plan(left), 0
        self.ends = list(accumulate(self.phase.policy.nums)) if self.phase.policy else []
        self.counts, self.sums = [0] * self.K, [[0] * self.K, [0] * self.K]

    def draw(self, rng: Random) -> list[int]:
        if (policy := self.phase.policy) is None:
            t = self.slot // self.n
            first = t if t < self.phase.laps(self.K) * self.K else self.slot
            return [(first + d) % self.K for d in range(self.n)]
        # A uniform integer below the denominator: no rounding.
        return [bisect(self.ends, rng.randrange(policy.den)) for _ in range(self.n)]

    def record(self, actions: list[int], rounded: list[list[int]], left: int) -> None:
        for a, pair in zip(actions[: max(0, self.phase.watched - self.slot)], rounded):
            self.counts[a] += 1
            for own, reward in zip(self.sums, pair):
                own[a] += reward
        self.slot += self.n
        if self.slot == self.n * self.phase.rounds:
            if self.phase.watched:
                self.learner.learn(self.counts, self.sums)
            if left:
                self._begin(left)


class Controller:
    """For T rounds, and types with dyads[g] dyads and games of the shape shapes[g].

    In each round, call `assign`, play the joint actions, and give the rewards to `observe`.
    """

    def __init__(
        self,
        dyads: Sequence[int],
        shapes: Sequence[tuple[int, int]],
        T: int,
        kind: str = "tuned",
        seed: int = 0,
    ) -> None:
        dyads, shapes = entries(dyads, "dyads"), entries(shapes, "shapes")
        if not dyads or len(dyads) != len(shapes) or any(len(entries(s, "a shape")) != 2 for s in shapes):
            raise ValueError("each type needs a number of dyads, and a shape (rows, columns)")
        self.rounds_left, self._types = count(T, "T", 1), []
        for g, (n, (m, k)) in enumerate(zip(dyads, shapes)):
            n, shape = (
                count(n, f"dyads[{g}]", 1),
                (count(m, f"rows of type {g}", 2), count(k, f"columns of type {g}", 2)),
            )
            self._types.append(_Type(n, shape, learner(kind, n, shape, self.rounds_left), self.rounds_left))
        self._rng = Random(seed)
        self._actions: list[list[int]] | None = None

    @property
    def certificates(self) -> list[Relaxed | None]:
        """For each type that has committed, the checked certificate of its four linear programs."""
        return [kind.learner.certificate for kind in self._types]

    def assign(self) -> list[list[tuple[int, int]]]:
        """This round's (row, column) for each dyad of each type. Asking again gives the same answer."""
        if not self.rounds_left:
            raise ValueError("all T rounds have been played")
        self._actions = self._actions or [kind.draw(self._rng) for kind in self._types]
        return [
            [divmod(a, kind.columns) for a in actions] for kind, actions in zip(self._types, self._actions)
        ]

    def observe(self, rewards: Any) -> None:
        """Take a pair in [0, 1] for each dyad of each type, and end the round. Bad input changes nothing."""
        if self._actions is None:
            raise ValueError("call assign() before observe()")
        groups = [entries(group, f"rewards[{g}]") for g, group in enumerate(entries(rewards, "rewards"))]
        if list(map(len, groups)) != (sizes := [kind.n for kind in self._types]):
            raise ValueError(f"rewards must have one list for each type, with these lengths: {sizes}")
        rounded = [
            [_rounded(pair, kind.learner.b, f"rewards[{g}][{d}]") for d, pair in enumerate(group)]
            for g, (kind, group) in enumerate(zip(self._types, groups))
        ]
        self.rounds_left -= 1
        for kind, actions, pairs in zip(self._types, self._actions, rounded):
            kind.record(actions, pairs, self.rounds_left)
        self._actions = None


def _rounded(pair: Any, b: int, place: str) -> list[int]:
    rewards = [rational(x, place) for x in entries(pair, place)]
    if len(rewards) != 2 or not all(0 <= x <= 1 for x in rewards):
        raise ValueError(f"{place}: expected two rewards in [0, 1]")
    return [(x.numerator << b) // x.denominator for x in rewards]

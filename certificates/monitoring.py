"""Rules for the classification of a partial-monitoring game.

An action's cell is the set of distributions on outcomes under which it has the least expected loss.
"""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from . import cones
from .cones import Face, Weights
from .games import dot
from .numbers import Vector, vector
from .verdict import agree, expect, require

Pair = tuple[int, int]


class MonitoringGame(NamedTuple):
    loss: list[list[Fraction]]
    feedback: list[list[str]]


class Signal(NamedTuple):
    action: int
    values: dict[str, Fraction]


class Sight(NamedTuple):
    """An estimator of a pair's loss difference; a direction that some signals cannot see; a dual bound."""

    estimator: list[Signal] | None
    blind: Vector | None
    dual: Vector | None


class Answer(NamedTuple):
    kind: str
    pareto: list[int]
    degenerate: list[int]
    dominated: list[int]
    duplicates: list[Pair]
    neighbours: list[Pair]
    weak_neighbours: list[Pair]
    globally_observable: bool
    locally_observable: bool
    point_locally_observable: bool
    V_loc: Fraction | None


class Overlap(NamedTuple):
    """So many Pareto cells hold the point. With `conflicts`, no point is in more: then it is K_loc."""

    cells: int
    point: Vector
    conflicts: list[Weights] | None


class Monitoring(NamedTuple):
    """A cell for each action, a face for each pair of Pareto actions, and a sight for each face not empty."""

    game: MonitoringGame
    answer: Answer
    cells: list[Face]
    faces: list[Face]
    sights: list[Sight]
    overlap: Overlap | None


class Rules:
    def __init__(self, game: MonitoringGame) -> None:
        loss, self.feedback = game
        self.K, self.E = len(loss), len(loss[0]) if loss else 0
        shapes = {(len(rows), len(row)) for rows in game for row in rows}
        expect(self.E and self.feedback and len(shapes) == 1, "loss and feedback differ in shape")
        nums, self.unit = vector([x for row in loss for x in row])
        self.loss = [nums[i : i + self.E] for i in range(0, len(nums), self.E)]
        # The coordinates are the outcomes' masses, then the least expected loss over the largest loss.
        top = max(map(abs, nums)) or 1
        masses = [[int(i == j) for j in range(self.E + 1)] for i in range(self.E)]
        self.forms = [[1] * self.E + [0], *([*row, -top] for row in self.loss), *masses]

    def optimal(self, point: Sequence[int]) -> list[int]:
        require(len(point) == self.E and min(point) >= 0 and any(point), "a point is not a distribution")
        expected = [dot(row, point) for row in self.loss]
        least = min(expected)
        return [c for c in range(self.K) if expected[c] == least]

    def face(self, members: Sequence[int], evidence: Face) -> tuple[int, list[int]]:
        """The dimension of the members' common face, -1 if empty; and the actions whose cells contain it."""
        dimension, tight = cones.face(self.forms, [1 + a for a in members], evidence)
        return dimension, [k - 1 for k in tight if k <= self.K]

    def signals(self, action: int, q: Sequence[int]) -> list[int]:
        totals = dict.fromkeys(self.feedback[action], 0)
        for symbol, mass in zip(self.feedback[action], q):
            totals[symbol] += mass
        return list(totals.values())

    def difference(self, pair: Sequence[int]) -> list[int]:
        return [x - y for x, y in zip(self.loss[pair[0]], self.loss[pair[1]])]

    def observable(self, pair: Pair, sight: Sight, sets: Sequence[Collection[int]]) -> list[bool]:
        """For each set of actions: whether their signals determine the pair's difference of losses."""
        d, used = self.difference(pair), None
        if sight.estimator is not None:
            used = {c for c, _ in sight.estimator}
            fits = all(0 <= c < self.K and v.keys() == set(self.feedback[c]) for c, v in sight.estimator)
            require(fits, "the estimator for {} has wrong signals", pair)
            require(len(used) == len(sight.estimator), "the estimator for {} repeats an action", pair)
            nums, den = vector([v[symbol] for c, v in sight.estimator for symbol in self.feedback[c]])
            unbiased = all(sum(nums[i :: self.E]) * self.unit == d[i] * den for i in range(self.E))
            require(unbiased, "the estimator for {} is biased", pair)
        verdicts = [used is not None and used <= set(actions) for actions in sets]
        if unseen := {c for actions, seen in zip(sets, verdicts) if not seen for c in actions}:
            q = sight.blind.nums if sight.blind else []
            require(len(q) == self.E and dot(d, q) != 0, "no direction changes the difference of {}", pair)
            for c in unseen:
                require(not any(self.signals(c, q)), "action {} can see the direction for {}", c, pair)
        return verdicts

    def least_norm(self, pair: Pair, sight: Sight) -> Fraction:
        """Any estimator v has d.q = v.Sq <= |v| |Sq|, in the sup-norm and the 1-norm. This one has equality."""
        norm = max((abs(x) for _, v in sight.estimator or [] for x in v.values()), default=Fraction(0))
        if norm:
            q = sight.dual.nums if sight.dual else []
            size = sum(abs(x) for c in pair for x in self.signals(c, q))
            tight = len(q) == self.E and dot(self.difference(pair), q) == norm * size * self.unit > 0
            require(tight, "the estimator for {} may not have the least norm", pair)
        return norm

    def answer(self, cells: Sequence[Face], faces: Sequence[Face], sights: Sequence[Sight]) -> Answer:
        require(len(cells) == self.K, "there is not one cell for each action")
        dimensions = [self.face([a], cell)[0] for a, cell in enumerate(cells)]
        pareto = [a for a, d in enumerate(dimensions) if d == self.E - 1]
        pairs = list(combinations(pareto, 2))
        require(len(faces) == len(pairs), "there is not one face for each pair of Pareto actions")
        meets = {pair: found for pair, face in zip(pairs, faces) if (found := self.face(pair, face))[0] >= 0}
        require(len(sights) == len(meets), "there is not one sight for each pair of weak neighbours")
        neighbours, levels, norms = [], [], []
        for (pair, (dimension, around)), sight in zip(meets.items(), sights):
            wider = [around, range(self.K)] if dimension == self.E - 2 else []
            pairwise, *rest = self.observable(pair, sight, [pair, *wider])
            norms.append(self.least_norm(pair, sight) if pairwise else None)
            if wider:
                neighbours.append(pair)
                levels.append(rest)
        local, globally = (all(level[k] for level in levels) for k in range(2))
        return Answer(
            "trivial" if not neighbours else "easy" if local else "hard" if globally else "hopeless",
            pareto,
            [a for a, d in enumerate(dimensions) if 0 <= d < self.E - 1],
            [a for a, d in enumerate(dimensions) if d < 0],
            [(a, b) for a, b in combinations(range(self.K), 2) if self.loss[a] == self.loss[b]],
            neighbours,
            list(meets),
            globally,
            local,
            None not in norms,
            None if None in norms else max(filter(None, norms), default=Fraction(0)),
        )

    def at_most(self, count: int, answer: Answer, conflict: Callable[[list[int]], Weights]) -> None:
        """No more than `count` Pareto cells meet. `conflict` may give weights that show a set's face is empty."""
        weak = set(answer.weak_neighbours)
        stack = [(list[int](), list(answer.pareto))]
        while stack:
            chosen, later = stack.pop()
            require(len(chosen) <= count, "the cells of {} may have a point in common", chosen)
            if len(chosen) + len(later) > count:
                stack.append((chosen, later[1:]))
                more = [*chosen, later[0]]
                if len(more) > 2 and (weights := conflict(more)):
                    require(cones.is_empty(self.forms, [1 + a for a in more], weights), "{} may meet", more)
                else:
                    stack.append((more, [c for c in later[1:] if (later[0], c) in weak]))


def monitoring(certificate: Monitoring) -> None:
    game, answer, cells, faces, sights, overlap = certificate
    rules = Rules(game)
    agree(answer, rules.answer(cells, faces, sights))
    if overlap:
        count, (point, _), conflicts = overlap
        holding = set(rules.optimal(point)) & set(answer.pareto)
        require(len(holding) == count, "the point is not in {} Pareto cells", count)
        if conflicts is not None:
            waiting = conflicts[::-1]

            def next_conflict(members: list[int]) -> Weights:
                require(bool(waiting), "the search for K_loc stops at {}", members)
                return waiting.pop()

            rules.at_most(count, answer, next_conflict)
            require(not waiting, "the search for K_loc has steps left over")

"""Rules for affine contracts.

The contract x pays t = Ax + b by outcome. Action i gives the agent f_i(x) = q_i.t - c_i, and has the welfare
W_i = q_i.r - c_i. The agent takes a largest f_i, which leaves the principal U(x) = W_i - f_i(x).
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from . import cones
from .cones import Face, Form, Weights
from .games import dot
from .lp import product
from .numbers import Vector, vector
from .verdict import Malformed, require

TIES = "principal", "lowest-index"


class Instance(NamedTuple):
    """Contracts range over the x with Gx <= h."""

    rewards: Vector
    costs: list[Fraction]
    distributions: list[Vector]
    A: list[list[Fraction]]
    b: list[Fraction]
    G: list[list[Fraction]]
    h: list[Fraction]
    ties: str


class Answer(NamedTuple):
    """If the supremum is not attained, U tends to it as x tends to `contract` within the action's cell."""

    M: int
    L_squared: Fraction
    K_closed: int
    K_played: int
    K_full: int
    dimensions: list[int]
    played: list[int]
    boundaries: list[tuple[int, int]]
    breakpoints: list[Fraction] | None
    jumps: list[Fraction] | None
    optimal_value: Fraction
    attained: bool
    contract: list[Fraction]
    action: int


class Contract(NamedTuple):
    instance: Instance
    answer: Answer
    payments: list[Weights]
    domain: Face
    cells: list[Face]
    walls: list[Face]
    peaks: list[Face]


def location(face: Face) -> list[Fraction]:
    *x, _, scale = face.point.nums if face.point else ()
    return [Fraction(num, scale) for num in x]


class Rules:
    """The coordinates are x, the agent's utility g, and the scale. The forms: the scale, h - Gx, each g - f_i."""

    def __init__(self, instance: Instance) -> None:
        r, costs, q, A, b, G, h, ties = self.instance = instance
        self.K, self.d = len(costs), len(A[0]) if A else 0
        outcomes = {len(r.nums), len(A), len(b), *(len(row.nums) for row in q)}
        if len(outcomes) > 1 or not self.K == len(q) > 0 or len(G) != len(h) or ties not in TIES:
            raise Malformed("the sizes of the instance's parts disagree, or its tie rule is unknown")
        if not self.d or any(len(row) != self.d for row in A + G):
            raise Malformed("the rows of A and G do not all have one positive length")
        for i, (nums, den) in enumerate(q):
            require(min(nums) >= 0 and sum(nums) == den, "distribution {} is not one", i)
        columns = [vector(column) for column in [*zip(*A), b]]
        self.lines = [[product(row, column) for column in columns] for row in q]  # f_i is its line . (x, 1)
        for line, cost in zip(self.lines, costs):
            line[-1] -= cost
        self.welfare = [product(row, r) - cost for row, cost in zip(q, costs)]
        self.domain = [
            [0] * (self.d + 1) + [1],
            *(vector([*(-x for x in row), 0, y]).nums for row, y in zip(G, h)),
        ]
        self.first = len(self.domain)
        self.forms = [
            *self.domain,
            *(vector([*(-x for x in line[:-1]), 1, -line[-1]]).nums for line in self.lines),
        ]

    def payment_forms(self) -> list[Form]:
        """t_j and 1 - t_j, for each outcome j."""
        forms: list[Form] = []
        for row, offset in zip(self.instance.A, self.instance.b):
            nums, den = vector([*row, 0, offset])
            forms += [nums, [*(-x for x in nums[:-1]), den - nums[-1]]]
        return forms

    def ceiling(self, action: int, value: Fraction) -> Form:
        """W_i - g - value: on the action's cell, U's excess over the value."""
        return vector([*[0] * self.d, -1, self.welfare[action] - value]).nums

    def choice(self, tight: Sequence[int]) -> int | None:
        """The action taken where these forms vanish. The principal prefers the higher welfare."""
        tied = [k - self.first for k in tight if self.first <= k < len(self.forms)]
        return max(
            tied, key=lambda i: (self.welfare[i] * (self.instance.ties == "principal"), -i), default=None
        )

    def partition(self, domain: int, cells: Sequence[tuple[int, list[int]]]) -> tuple[list[int], list[int]]:
        """The actions that are played somewhere, and one action for each full cell: the first that has it.

        A tie inside a cell holds on all of it, so an action is played somewhere only if it is played inside.
        """
        played = [i for i, (_, tight) in enumerate(cells) if self.choice(tight) == i]
        firsts = (min(k for k in tight if k >= self.first) for size, tight in cells if size == domain)
        return played, sorted({k - self.first for k in firsts})

    def answer(
        self,
        value: Fraction,
        domain: Face,
        cells: Sequence[Face],
        walls: Sequence[Face],
        peaks: Sequence[Face],
    ) -> Answer:
        first, size = self.first, cones.face(self.domain, [], domain)[0] - 1  # less 1, as g is free there
        require(
            size >= 0 and len(cells) == self.K, "the domain is empty, or there is not one cell per action"
        )
        found = [cones.face(self.forms, [first + i], cell) for i, cell in enumerate(cells)]
        played, full = self.partition(size, found)
        pairs = list(combinations(full, 2))
        require(len(walls) == len(pairs) and len(peaks) == len(played), "a wall or a peak is missing")
        boundaries = {
            pair: wall
            for pair, wall in zip(pairs, walls)
            if cones.face(self.forms, [first + i for i in pair], wall)[0] == size - 1
        }
        best = []
        for i, peak in zip(played, peaks):
            dimension, tight = cones.face([*self.forms, self.ceiling(i, value)], [first + i], peak)
            require(dimension < 0 or len(self.forms) in tight, "action {} gives the principal more", i)
            if dimension >= 0:
                best.append((self.choice(tight) != i, i, location(peak)))
        require(bool(best), "no contract comes near the stated value")
        missed, action, contract = min(best)
        steps = []
        for pair, wall in boundaries.items() if self.d == 1 else ():
            left, right = (
                self.choice(found[i][1]) or 0 for i in sorted(pair, key=lambda i: self.lines[i][0])
            )
            steps.append((location(wall)[0], self.welfare[right] - self.welfare[left]))
        breakpoints, jumps = ([step[k] for step in sorted(steps)] if self.d == 1 else None for k in range(2))
        slopes, dimensions = {tuple(line[:-1]) for line in self.lines}, [dimension for dimension, _ in found]
        counts = self.K - dimensions.count(-1), len(played), len(full)
        shape = dimensions, played, list(boundaries), breakpoints, jumps
        return Answer._make(
            [
                len(slopes),
                max(dot(w, w) for w in slopes),
                *counts,
                *shape,
                value,
                not missed,
                contract,
                action,
            ]
        )

    def bounded_payments(self, payments: Sequence[Weights]) -> None:
        forms = self.payment_forms()
        require(len(payments) == len(forms), "there are not two bounds for each outcome")
        for k, (form, weights) in enumerate(zip(forms, payments)):
            nums, den = cones.combination(self.domain, weights)
            require(
                list(nums) == [x * den for x in form], "the payment for outcome {} may leave [0, 1]", k // 2
            )


def contract(certificate: Contract) -> None:
    instance, answer, payments, domain, cells, walls, peaks = certificate
    (rules := Rules(instance)).bounded_payments(payments)
    derived = rules.answer(answer.optimal_value, domain, cells, walls, peaks)
    for field, stated, found in zip(Answer._fields, answer, derived):
        require(stated == found, "the evidence gives another value of {}", field)

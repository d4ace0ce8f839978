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
from .verdict import agree, expect, require

TIES = "principal", "lowest-index"
Faces = list[Face]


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
    cells: Faces
    walls: Faces
    peaks: Faces


def location(face: Face) -> list[Fraction]:
    *x, _, scale = face.point.nums if face.point else ()
    return [Fraction(num, scale) for num in x]


def _slack(row: Sequence[Fraction | int], k: int, constant: Fraction | int) -> Form:
    """constant + k g - row . x, in integers."""
    return vector([*(-x for x in row), k, constant]).nums


class Rules:
    """The coordinates are x, the agent's utility g, and the scale. The forms: the scale, h - Gx, each g - f_i."""

    def __init__(self, instance: Instance) -> None:
        r, costs, q, A, b, G, h, ties = self.instance = instance
        self.K, self.d = len(costs), len(A[0]) if A else 0
        outcomes = {len(r.nums), len(A), len(b), *(len(row.nums) for row in q)}
        fits = len(outcomes) == 1 and self.K == len(q) > 0 and len(G) == len(h) and ties in TIES
        expect(fits, "the sizes of the instance's parts disagree, or its tie rule is unknown")
        expect(self.d and {*map(len, A + G)} == {self.d}, "the rows of A and G are empty or differ in length")
        for i, (nums, den) in enumerate(q):
            require(min(nums) >= 0 and sum(nums) == den, "distribution {} is not one", i)
        columns = [vector(column) for column in [*zip(*A), b]]
        self.lines = [[product(row, column) for column in columns] for row in q]  # f_i is its line . (x, 1)
        for line, cost in zip(self.lines, costs):
            line[-1] -= cost
        self.welfare = [product(row, r) - cost for row, cost in zip(q, costs)]
        self.domain = [_slack([0] * self.d, 0, 1), *(_slack(row, 0, y) for row, y in zip(G, h))]
        self.first = len(self.domain)
        self.forms = [*self.domain, *(_slack(line[:-1], 1, -line[-1]) for line in self.lines)]

    def payment_forms(self) -> list[Form]:
        """t_j and 1 - t_j, for each outcome j."""
        forms: list[Form] = []
        for row, offset in zip(self.instance.A, self.instance.b):
            nums, den = vector([*row, 0, offset])
            forms += [nums, [*(-x for x in nums[:-1]), den - nums[-1]]]
        return forms

    def ceiling(self, action: int, value: Fraction) -> Form:
        """W_i - g - value: on the action's cell, U's excess over the value."""
        return _slack([0] * self.d, -1, self.welfare[action] - value)

    def choice(self, tight: Sequence[int]) -> int:
        """The action taken where these forms vanish. The principal prefers the higher welfare."""
        tied = [k - self.first for k in tight if self.first <= k < len(self.forms)]
        return min(tied, key=lambda i: (-self.welfare[i] if self.instance.ties == "principal" else 0, i))

    def partition(self, domain: int, cells: Sequence[tuple[int, list[int]]]) -> tuple[list[int], list[int]]:
        """The actions that are played somewhere, and one action for each full cell: the first that has it.

        A tie inside a cell holds on all of it, so an action is played somewhere only if it is played inside.
        """
        played = [i for i, (size, tight) in enumerate(cells) if size >= 0 and self.choice(tight) == i]
        firsts = (min(k for k in tight if k >= self.first) for size, tight in cells if size == domain)
        return played, sorted({k - self.first for k in firsts})

    def summit(self, value: Fraction, played: list[int], peaks: Faces) -> tuple[bool, list[Fraction], int]:
        """The value is the supremum of U. Returns whether it is attained, a contract, and its action."""
        require(len(peaks) == len(played), "there is not one peak for each action that is played")
        best = []
        for i, peak in zip(played, peaks):
            dimension, tight = cones.face([*self.forms, self.ceiling(i, value)], [self.first + i], peak)
            if dimension >= 0:
                require(len(self.forms) in tight, "action {} gives the principal more", i)
                best.append((self.choice(tight) != i, i, location(peak)))
        require(bool(best), "no contract comes near the stated value")
        missed, action, contract = min(best)
        return not missed, contract, action

    def answer(self, value: Fraction, domain: Face, cells: Faces, walls: Faces, peaks: Faces) -> Answer:
        first, size = self.first, cones.face(self.domain, [], domain)[0] - 1  # less 1, as g is free there
        require(size >= 0, "the range of contracts is empty")
        require(len(cells) == self.K, "there is not one cell for each action")
        found = [cones.face(self.forms, [first + i], cell) for i, cell in enumerate(cells)]
        played, full = self.partition(size, found)
        pairs = list(combinations(full, 2))
        require(len(walls) == len(pairs), "there is not one wall for each pair of full cells")
        boundaries, steps = [], []
        for pair, wall in zip(pairs, walls):
            if cones.face(self.forms, [first + i for i in pair], wall)[0] == size - 1:
                boundaries.append(pair)
                left, right = (self.choice(found[i][1]) for i in sorted(pair, key=lambda i: self.lines[i][0]))
                steps.append((location(wall)[0], self.welfare[right] - self.welfare[left]))
        breakpoints, jumps = ([step[k] for step in sorted(steps)] if self.d == 1 else None for k in range(2))
        slopes, dimensions = {tuple(line[:-1]) for line in self.lines}, [dimension for dimension, _ in found]
        counts = self.K - dimensions.count(-1), len(played), len(full)
        shape = dimensions, played, boundaries, breakpoints, jumps
        top = value, *self.summit(value, played, peaks)
        return Answer._make([len(slopes), max(dot(w, w) for w in slopes), *counts, *shape, *top])

    def bounded_payments(self, payments: Sequence[Weights]) -> None:
        forms = self.payment_forms()
        require(len(payments) == len(forms), "there are not two bounds for each outcome")
        for k, (form, weights) in enumerate(zip(forms, payments)):
            nums, den = cones.combination(self.domain, weights)
            require(nums == [x * den for x in form], "the payment for outcome {} may leave [0, 1]", k // 2)


def contract(certificate: Contract) -> None:
    instance, answer, payments, domain, cells, walls, peaks = certificate
    (rules := Rules(instance)).bounded_payments(payments)
    agree(answer, rules.answer(answer.optimal_value, domain, cells, walls, peaks))

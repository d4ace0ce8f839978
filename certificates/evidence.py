"""Evidence as rows of integers: the form in which a search hands over one game, or a batch.

    value row:  den, value, strategy..., punishment...
    point row:  den, payoff 1, payoff 2, weight 1, weight 2, policy..., and three more numbers

A bargain is a value row for each player, and a point row that ends in s1, s2 and z.
"""

from collections.abc import Sequence

from .games import Bargain, Bimatrix, Number, Point
from .numbers import Vector

Row = Sequence[Number]


def point(row: Row) -> Point:
    return Point(row[0], row[1:3], row[3:5], row[5:-3])


def bargain(game: Bimatrix, first: Row, second: Row, row: Row) -> Bargain:
    m, n = game.rows + 2, game.columns + 2
    strategies = Vector(first[2:m], first[0]), Vector(second[2:n], second[0])
    punishments = Vector(first[m:], first[0]), Vector(second[n:], second[0])
    return Bargain(game, row[-3:-1], row[-1], point(row), strategies, punishments)

"""Certificates as text. No verdict depends on this file: what it writes is read and checked like any other."""

import json
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .games import Bargain, Bimatrix, Maximin, Point, Relaxed
from .kinds import FORMAT, VERSION, kind_of
from .numbers import Vector, write
from .stated import Matrix, Pair, StatedBargain, StatedMaximin, StatedRelaxed, matrix, pair


def encode(value: Any) -> Any:
    """A record as JSON data."""
    if isinstance(value, Fraction):
        return write(value)
    if isinstance(value, Vector):  # long ones repeat themselves
        spelt = {num: write(Fraction(num, value.den)) for num in set(value.nums)}
        return [spelt[num] for num in value.nums]
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    return list(map(encode, value)) if isinstance(value, list | tuple) else value


def _state_point(point: Point, game: Bimatrix) -> tuple[Pair, Matrix, Vector]:
    den, payoff, weights, policy = point
    return pair(payoff, den * game.den), matrix(policy, den, game.columns), Vector(weights, 1)


def state_maximin(answer: Maximin) -> StatedMaximin:
    return StatedMaximin(matrix(*answer.A, answer.columns), answer.value, answer.strategy, answer.punishment)


def state_bargain(answer: Bargain) -> StatedBargain:
    game, maximin, z, point, (x1, x2), (y1, y2) = answer
    A, B = (matrix(cells, game.den, game.columns) for cells in (game.A, game.B))
    den = point.den * game.den
    v, policy, weights = _state_point(point, game)
    return StatedBargain(A, B, pair(maximin, den), Fraction(z, den), v, policy, weights, (x1, x2), (y1, y2))


def state_relaxed(answer: Relaxed) -> StatedRelaxed:
    bargain, eta, relaxation, point = answer
    return StatedRelaxed(state_bargain(bargain), eta, relaxation, *_state_point(point, bargain.game))


STATE: dict[type, Callable[..., Any]] = {
    Maximin: state_maximin,
    Bargain: state_bargain,
    Relaxed: state_relaxed,
}


def dumps(certificate: object) -> str:
    """The certificate as JSON, one field on each line."""
    header = {"format": FORMAT, "version": VERSION, "kind": kind_of(certificate).name}
    state = STATE.get(type(certificate))
    fields = header | encode(state(certificate) if state else certificate)
    return "{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in fields.items()) + "\n}\n"

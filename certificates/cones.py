"""Faces of a polyhedron, given as integer linear forms that must not be negative.

Coordinates are homogeneous: form 0 is the scale, which is positive at every point of the polyhedron.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpz_mat

from .games import dot, mixture
from .numbers import Vector, vector
from .verdict import require

Form = Sequence[int]
Weights = list[tuple[int, Fraction]]  # on forms, by their places


class Face(NamedTuple):
    """A point of the relative interior, if there is one; and weights under which the forms sum to zero."""

    point: Vector | None
    weights: Weights


def combination(forms: Sequence[Form], weights: Weights, equal: Collection[int] = ()) -> Vector:
    """A weighted sum of forms. It is not negative wherever the forms in `equal` vanish."""
    signed = all(0 <= k < len(forms) and (y > 0 or k in equal) for k, y in weights)
    require(signed, "a weight is not positive, or is on no constraint")
    nums, den = vector([y for _, y in weights])
    return Vector(mixture(nums, [forms[k] for k, _ in weights]) or [0] * len(forms[0]), den)


def is_empty(forms: Sequence[Form], equal: Collection[int], weights: Weights) -> bool:
    """Terms that are not negative and sum to zero all vanish. If the scale is among them, there is no point."""
    require(not any(combination(forms, weights, equal).nums), "the weights do not cancel")
    return any(k == 0 for k, _ in weights)


def face(forms: Sequence[Form], equal: Collection[int], evidence: Face) -> tuple[int, list[int]]:
    """Where the forms in `equal` vanish: the dimension, -1 if empty, and all forms that vanish throughout."""
    if is_empty(forms, equal, evidence.weights):
        require(evidence.point is None, "an empty face has a point")
        return -1, []
    z = evidence.point.nums if evidence.point else []
    require(len(z) == len(forms[0]), "a face has no point, or one of the wrong length")
    values = [dot(form, z) for form in forms]
    tight = [k for k, value in enumerate(values) if value == 0]
    require(min(values) >= 0 and values[0] > 0 and set(equal) <= set(tight), "a point is not on its face")
    require(set(tight) <= {*equal, *dict(evidence.weights)}, "a point may be on the edge of its face")
    return len(z) - 1 - fmpz_mat([list(forms[k]) for k in tight]).rank(), tight

"""Small changes to the JSON of a certificate."""

import copy
from fractions import Fraction


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


def _other(value, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice([value + 1, value - 1, -value, 0])
    if isinstance(value, list) and value:
        return rng.choice([value[1:], value[:-1], value + value[-1:], value[::-1], [], None])
    try:
        x = Fraction(value)
    except (TypeError, ValueError):
        return rng.choice([None, "0", [], "easy", "hard", "optimal", "infeasible"])
    changed = [x + 1, x - 1, -x, 2 * x, 0, x + Fraction(1, 10**30), x + 2**64]
    return rng.choice([*map(str, changed), f"{x.numerator}/0", f"{-x.numerator}/-{x.denominator}"])


def mutated(document, rng):
    """A copy with one part changed."""
    document = copy.deepcopy(document)
    *path, key = rng.choice(list(places(document))[1:])
    parent = document
    for step in path:
        parent = parent[step]
    parent[key] = _other(parent[key], rng)
    return document

"""Small changes to the JSON of a certificate."""

import json
import re
from fractions import Fraction

SWAPS = dict.fromkeys("<>", ("<", "<=", ">", ">=")) | dict.fromkeys("+*", "+-*/") | {"m": ("min", "max")}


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
        if isinstance(value, str) and (spots := list(re.finditer(r"\d+|[<>]=?|[+*]|min|max", value))):
            spot = rng.choice(spots)  # within an expression
            new = rng.choice(["0", "1", "2", "3", "7"] if spot[0].isdigit() else SWAPS[spot[0][0]])
            return value[: spot.start()] + new + value[spot.end() :]
        return rng.choice([None, "0", [], "easy", "hard", "optimal", "infeasible"])
    changed = [x + 1, x - 1, -x, 2 * x, 0, x + Fraction(1, 10**30), x + 2**64]
    return rng.choice([*map(str, changed), f"{x.numerator}/0", f"{-x.numerator}/-{x.denominator}"])


def mutated(document, rng):
    """A copy with one part changed."""
    document = json.loads(json.dumps(document))
    *path, key = rng.choice(list(places(document))[1:])
    parent = document
    for step in path:
        parent = parent[step]
    parent[key] = _other(parent[key], rng)
    return document

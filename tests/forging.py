"""Changes to the JSON of a certificate, by hand and at random."""

import json
import re
from fractions import Fraction
from functools import reduce
from operator import getitem

from certificates import Rejected, describe, loads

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


def edited(document, changes):
    """A copy with the values at paths such as "answer.played.0" replaced."""
    document = json.loads(json.dumps(document))
    for place, value in changes.items():
        *path, key = (int(step) if step.isdigit() else step for step in place.split("."))
        reduce(getitem, path, document)[key] = json.loads(json.dumps(value))
    return document


def written(kind, **fields):
    return {"format": "exact-games certificate", "version": 1, "kind": kind, **fields}


def verdict(document, changes=None):
    """What the checker says of a certificate's JSON, after the changes."""
    try:
        return f"accepted: {describe(loads(json.dumps(edited(document, changes or {}))))}"
    except Rejected as reason:
        return f"{type(reason).__name__.lower()}: {reason}"


def q(text):
    """ "1 1/2" is a vector, and "1 0; 0 1" a matrix."""
    return [row.split() for row in text.split(";") if row] if ";" in text else text.split()

"""Contract problems as users give them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from certificates.contracts import TIES, Instance
from certificates.numbers import Vector, write
from certificates.stated import matrix
from exact.files import check_keys, located, suggestion
from exact.numbers import entries, rationals, table

MAX_ACTIONS, MAX_PARAMETERS = 2000, 100
REQUIRED, OPTIONAL = ("rewards", "costs", "distributions", "A", "b"), ("box", "polytope", "name")


def _vector(values: Any, name: str, size: int | None = None, each: str = "outcome") -> Vector:
    numbers = rationals(list(entries(values, name)), lambda j: f"{name}[{j}]")
    if not numbers.nums or len(numbers.nums) != (size or len(numbers.nums)):
        raise ValueError(f"{name} has {len(numbers.nums)} entries, and needs one for each {each}")
    return numbers


def _matrix(values: Any, name: str, width: int | None = None) -> list[list[Fraction]]:
    _, n, cells = table(values, name)
    if n != (width or n):
        raise ValueError(f"each row of {name} needs {width} entries, not {n}")
    return matrix(*rationals(cells, lambda k: f"{name}[{k // n}][{k % n}]"), n)


def _domain(fields: Mapping[str, Any], d: int) -> tuple[list[list[Fraction]], list[Fraction]]:
    G, h = list[list[Fraction]](), list[Fraction]()
    if "box" in fields:
        if len(box := _matrix(fields["box"], "box", 2)) != d:
            raise ValueError(f"box has {len(box)} ranges, but A has {d} columns")
        for j, (low, high) in enumerate(box):
            G += [[Fraction(sign * (k == j)) for k in range(d)] for sign in (-1, 1)]
            h += [-low, high]
    if "polytope" in fields:
        with located("polytope"):
            check_keys(polytope := fields["polytope"], ["G", "h"])
            G += (rows := _matrix(polytope["G"], "G", d))
            h += _vector(polytope["h"], "h", len(rows), "row of G").fractions()
    if not G:
        raise ValueError("give the contracts' range as a box, or as a polytope with G and h, for Gx <= h")
    return G, h


def parse(fields: Mapping[str, Any], ties: str) -> Instance:
    check_keys(fields, REQUIRED, OPTIONAL)
    if ties not in TIES:
        raise ValueError(f"unknown tie rule {ties!r:.40}; {suggestion(str(ties), TIES)}")
    m = len((rewards := _vector(fields["rewards"], "rewards")).nums)
    rows = entries(fields["distributions"], "distributions")
    if len(A := _matrix(fields["A"], "A")) != m:
        raise ValueError(f"A has {len(A)} rows, and needs one for each of the {m} outcomes")
    if not 0 < len(rows) <= MAX_ACTIONS or len(A[0]) > MAX_PARAMETERS:
        raise ValueError(f"the limits are 1 to {MAX_ACTIONS:,} actions, and {MAX_PARAMETERS} columns of A")
    distributions = [_vector(row, f"distributions[{i}]", m) for i, row in enumerate(rows)]
    for i, (nums, den) in enumerate(distributions):
        if min(nums) < 0 or sum(nums) != den:
            fault = (
                "has a negative entry"
                if min(nums) < 0
                else f"sums to {write(Fraction(sum(nums), den)):.40}, not 1"
            )
            raise ValueError(f"distributions[{i}] {fault}")
    costs, b = _vector(fields["costs"], "costs", len(rows), "action"), _vector(fields["b"], "b", m)
    return Instance(
        rewards,
        list(costs.fractions()),
        distributions,
        A,
        list(b.fractions()),
        *_domain(fields, len(A[0])),
        ties,
    )

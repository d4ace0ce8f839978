"""The rule of subdivision: facts are contradictory if, on each part of a box, one of them cannot hold."""

from collections.abc import Sequence
from functools import lru_cache

from flint import fmpq

from .intervals import BOTTOM, LINE, TOP, Box, Interval, defined, enclose, exactly, negative, plus, times
from .numbers import read
from .terms import ZERO, Fact, Term, derivative, flipped, number, variable
from .verdict import Rejected, require


def outer_box(facts: Sequence[Fact]) -> dict[Term, Interval]:
    """The bounds that the facts state outright, by comparing a term with a number."""
    box: dict[Term, Interval] = {}
    for term, signs in facts:
        a, b = term.args if term.op == "-" else (term, ZERO)
        if a.op == "num":
            a, b, signs = b, a, flipped(signs)
        if b.op == "num":
            bound = Interval(BOTTOM if -1 in signs else (0, b.value), TOP if 1 in signs else (0, b.value))
            box[a] = box.get(a, LINE).meet(bound)
    return box


def halves(box: Box, x: Term, at: fmpq, integer: bool) -> tuple[Box, Box]:
    below, above = (fmpq(at.floor()), fmpq(at.floor() + 1)) if integer else (at, at)
    sides = Interval(BOTTOM, (0, below)), Interval((0, above), TOP)
    return {**box, x: box.get(x, LINE).meet(sides[0])}, {**box, x: box.get(x, LINE).meet(sides[1])}


@lru_cache(maxsize=256)
def gradient(term: Term) -> dict[Term, Term] | None:
    try:
        return {x: derivative(term, x) for x in map(variable, sorted(term.free))}
    except Rejected:
        return None


def centred(term: Term, box: Box) -> Interval:
    """The mean value form: its excess width shrinks with the square of the box's."""
    slopes = gradient(term)
    sides = {x: box.get(x, LINE) for x in slopes or ()}
    known: dict[Term, Interval] = {}
    if slopes is None or any(low[0] or high[0] for low, high in sides.values()):
        return LINE
    if not all(defined(f, sides, known) for f in (term, *slopes.values())):
        return LINE
    centre = {x: exactly((low[1] + high[1]) / 2) for x, (low, high) in sides.items()}
    total = enclose(term, centre, {})
    for x, slope in slopes.items():
        total = plus(total, times(enclose(slope, sides, known), plus(sides[x], negative(centre[x]))))
    return total


def excludes(box: Box, fact: Fact) -> bool:
    """Whether no point of the box satisfies the fact."""
    if any(side.low > side.high for side in box.values()):
        return True
    signs = fact.signs & enclose(fact.term, box, {}).signs()
    return not signs or not signs & centred(fact.term, box).signs()


def subdivide(facts: Sequence[Fact], tree: str, integers: frozenset[str]) -> None:
    """`tree` is in prefix order: "x@1/2" cuts the box in two, and "3" names the fact that fails on a part."""
    boxes: list[Box] = [outer_box(facts)]
    for word in tree.split():
        require(bool(boxes), "the subdivision has too many parts")
        name, cut, at = word.partition("@")
        if cut:
            boxes += halves(boxes.pop(), variable(name), number(read(at)).value, name in integers)[::-1]
        else:
            require(excludes(boxes.pop(), facts[int(word)]), "fact {} may hold on its part of the box", word)
    require(not boxes, "the subdivision leaves a part of the box uncovered")

"""Enclosures of terms over boxes. Ends are exact rationals or infinite; exp, log and roots go through balls."""

from collections.abc import Callable, Mapping
from itertools import compress
from typing import NamedTuple

from flint import arb, ctx, fmpq

from .terms import Signs, Term, domain, parts
from .verdict import expect

# (0, x) is the rational x; (1, 0) and (-1, 0) are the infinities. Tuples then compare as the numbers do.
End = tuple[int, fmpq]
NOUGHT, TOP, BOTTOM = (0, fmpq(0)), (1, fmpq(0)), (-1, fmpq(0))
EXP_LIMIT = 10_000  # past it, the exact ends of exp would be too long to be of use
MAX_END_BITS = 2**21


class Interval(NamedTuple):
    """Closed, and empty if low > high."""

    low: End
    high: End

    def signs(self) -> Signs:
        may = self.low < NOUGHT, self.low <= NOUGHT <= self.high, self.high > NOUGHT
        return Signs(compress((-1, 0, 1), may))

    def meet(self, other: "Interval") -> "Interval":
        return Interval(max(self.low, other.low), min(self.high, other.high))


LINE = Interval(BOTTOM, TOP)
Box = Mapping[Term, Interval]


def exactly(x: fmpq) -> Interval:
    return Interval((0, x), (0, x))


def _times(a: End, b: End) -> End:
    if a[0] or b[0]:  # an infinite end is never reached, so 0 times it is 0
        return ((a > NOUGHT) - (a < NOUGHT)) * ((b > NOUGHT) - (b < NOUGHT)), NOUGHT[1]
    return 0, a[1] * b[1]


def _short(a: Interval, power: int = 1) -> Interval:
    bits = power * max(a.low[1].height_bits(), a.high[1].height_bits())
    expect(bits <= MAX_END_BITS, "a bound on an expression is past the limit of {:,} bits", MAX_END_BITS)
    return a


def plus(a: Interval, b: Interval) -> Interval:
    low = BOTTOM if a.low[0] or b.low[0] else (0, a.low[1] + b.low[1])
    return Interval(low, TOP if a.high[0] or b.high[0] else (0, a.high[1] + b.high[1]))


def negative(a: Interval) -> Interval:
    return Interval((-a.high[0], -a.high[1]), (-a.low[0], -a.low[1]))


def times(a: Interval, b: Interval) -> Interval:
    corners = [_times(x, y) for x in a for y in b]
    return Interval(min(corners), max(corners))


def _reciprocal(a: Interval) -> Interval:
    if a.low < NOUGHT:
        return LINE if a.high > NOUGHT else negative(_reciprocal(negative(a)))
    low = NOUGHT if a.high in (TOP, NOUGHT) else (0, 1 / a.high[1])
    return Interval(low, TOP if a.low == NOUGHT else (0, 1 / a.low[1]))


def _ball(function: Callable[[arb], arb], x: fmpq) -> Interval:
    with ctx.workprec(100 + min(3 * x.height_bits(), 3000)):
        ball = function(arb(x))
        ends = (end.man_exp() for end in (ball.lower(), ball.upper()))
        return Interval(*((0, fmpq(mantissa) * fmpq(2) ** int(exponent)) for mantissa, exponent in ends))


def _exp(x: End) -> Interval:
    if x > (0, EXP_LIMIT):
        return Interval((0, fmpq(2) ** EXP_LIMIT), TOP)
    return Interval(NOUGHT, (0, fmpq(2) ** -EXP_LIMIT)) if x < (0, -EXP_LIMIT) else _ball(arb.exp, x[1])


def _log(x: End) -> Interval:
    return LINE if x <= NOUGHT or x == TOP else _ball(arb.log, x[1])


def _root(x: End, k: int) -> Interval:
    if x <= NOUGHT or x == TOP:
        return Interval(NOUGHT, max(x, NOUGHT))
    guess = fmpq(x[1].p.root(k), x[1].q.root(k))
    return exactly(guess) if guess**k == x[1] else _ball(lambda ball: ball.root(k), x[1])


def _power(a: Interval, k: fmpq) -> Interval:
    if k.q > 1:
        a = Interval(_root(a.low, int(k.q)).low, _root(a.high, int(k.q)).high)
    p = abs(int(k.p))
    if p % 2 == 0:
        a = Interval(max(a.low, negative(a).low, NOUGHT), max(a.high, negative(a).high))
    a = Interval(*(end if end[0] and p else (0, end[1] ** p) for end in _short(a, p)))
    return a if k >= 0 else _reciprocal(a)


OPERATIONS: dict[str, Callable[..., Interval]] = {
    "+": plus,
    "-": lambda a, b: plus(a, negative(b)),
    "*": times,
    "/": lambda a, b: times(a, _reciprocal(b)),
    "^": lambda a, k: _power(a, k.low[1]),
    "exp": lambda a: Interval(_exp(a.low).low, _exp(a.high).high),
    "log": lambda a: Interval(_log(a.low).low, _log(a.high).high),
    "ceil": lambda a: Interval(*((infinite, fmpq(x.ceil())) for infinite, x in a)),
    "min": lambda a, b: Interval(min(a.low, b.low), min(a.high, b.high)),
    "max": lambda a, b: Interval(max(a.low, b.low), max(a.high, b.high)),
    "pi": lambda: _ball(lambda _: arb.pi(), fmpq(2**40)),
}


def enclose(term: Term, box: Box, known: dict[Term, Interval]) -> Interval:
    """Holds the term's value at each point of the box where it is defined. `known` gains every part's."""
    if term.op == "num":
        return exactly(term.value)
    if term not in known:
        operation = OPERATIONS.get(term.op)
        found = _short(operation(*[enclose(arg, box, known) for arg in term.args])) if operation else LINE
        # A bound that leaves nothing shows that the box has no such point; any enclosure is then right.
        met = found.meet(box[term]) if term in box else found
        known[term] = met if met.low <= met.high else found
    return known[term]


def defined(term: Term, box: Box, known: dict[Term, Interval]) -> bool:
    """Whether the enclosures show that the term is defined on the whole box."""
    needs = filter(None, map(domain, parts(term)))
    return all(enclose(need.term, box, known).signs() <= need.signs for need in needs)

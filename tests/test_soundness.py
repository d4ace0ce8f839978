"""The rules of proof agree with mpmath on random expressions."""

from fractions import Fraction as F

import mpmath
import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st
from reference import expressions, value

from certificates.boxes import centred
from certificates.context import Context, Undefined
from certificates.expressions import facts, term
from certificates.intervals import Interval, enclose
from certificates.statements import LAWS, instance
from certificates.terms import derivative, number, variable
from exact.prover.printing import spell

SCOPE = {name: variable(name) for name in "xy"}
X, Y = SCOPE.values()
rationals = st.fractions(-4, 4, max_denominator=8)


@given(expressions)
def test_printing_round_trips(text):
    assert term(spell(parsed := term(text, SCOPE)), SCOPE) is parsed


def side(low, high):
    return Interval(*((0, fmpq(*end.as_integer_ratio())) for end in (low, high)))


@given(expressions, st.lists(rationals, min_size=3, max_size=3).map(sorted), rationals, st.booleans())
def test_enclosures_hold_the_value(text, xs, y, unbounded):
    box = {X: side(xs[0], xs[2])} | ({} if unbounded else {Y: side(y, y + F(1, 64))})
    if (true := value(text, x=xs[1], y=y)) is not None:
        for (below, low), (above, high) in (
            enclose(term(text, SCOPE), box, {}),
            centred(term(text, SCOPE), box),
        ):
            slack = mpmath.mpf(10) ** -40 * (1 + abs(true))
            assert below or mpmath.mpf(int(low.p)) / int(low.q) <= true + slack
            assert above or mpmath.mpf(int(high.p)) / int(high.q) >= true - slack


@given(expressions, rationals.filter(lambda x: x > 0), rationals)
def test_signs_and_derivatives_agree_with_the_values(text, x, y):
    context = Context()
    context.assume(*facts("x > 0", SCOPE))
    try:
        signs = context.sign(parsed := term(text, SCOPE))
    except Undefined:
        return
    if (true := value(text, x=x, y=y)) is not None and abs(true) > 1e-40:
        assert mpmath.sign(true) in signs
    if true is not None and not any(name in text for name in ("abs", "min", "max", "ceil")):
        h = F(1, 10**25)
        slope, near = value(spell(derivative(parsed, X)), x=x, y=y), value(text, x=x + h, y=y)
        assert slope is None or abs((near - true) * 10**25 - slope) < 1e-9 * (1 + abs(slope) + abs(true))


@pytest.mark.parametrize("name", LAWS)
@given(data=st.data())
def test_laws_hold_where_they_are_defined(name, data):
    law = LAWS[name]
    point = {x: data.draw(st.integers(-3, 3).map(F) if x in law.integers else rationals) for x in law.names}
    own = instance(law, {x: number(v) for x, v in point.items()})

    def holds(fact):
        v = value(spell(fact.term))
        return v is None or (0 if abs(v) < 1e-40 else mpmath.sign(v)) in fact.signs

    assert not all(map(holds, own.given)) or all(map(holds, own.show))

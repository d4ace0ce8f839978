"""The rules of proof: each is sound on random input, and refuses the classic fallacies."""

from fractions import Fraction as F

import mpmath
import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st
from reference import expressions, value

from certificates import Malformed, Rejected, check
from certificates.boxes import centred
from certificates.context import Context, Undefined
from certificates.deduction import Proof, Step, Use
from certificates.expressions import facts, term
from certificates.intervals import Interval, enclose
from certificates.refutations import Refutation
from certificates.statements import LAWS, Statement, instance
from certificates.terms import derivative, number, variable
from exact.prover.printing import spell

SCOPE = {name: variable(name) for name in "xy"}
X, Y = SCOPE.values()
rationals = st.fractions(-4, 4, max_denominator=8)


def statement(given, show, variables="x", integers="", symbols=None, name="s"):
    return Statement(name, list(variables), list(integers), symbols or {}, [], given, [show])


def step(rule, *args, proof=()):
    return Step(rule, list(args), list(proof))


def prove(given, show, *steps, point=None, uses=(), **more):
    taken = [step("given", str(i)) for i in range(len(given))]
    check(Proof(statement(given, show, **more), list(uses), point or {"x": "1"}, [*taken, *steps]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2**-1", F(1, 2)),
        ("1/2/4", F(1, 8)),
        ("1-2-3", -4),
        (".5e1 \u2212 1.", 4),
    ],
)
def test_precedence(text, expected):
    assert term(text, {}) is number(expected)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("2x <= 1", 2),
        ("x <= ", 6),
        ("x + q > 0", 5),
        ("log(x, 2) > 0", 1),
        ("(x > 0", 4),
        ("x", 2),
        ("x.real > 0", 2),
    ],
)
def test_syntax_errors_point_at_their_column(text, column):
    with pytest.raises(Malformed, match=f"column {column}:"):
        facts(text, SCOPE)


@pytest.mark.parametrize(
    "text", ["1e999999999", "x^10^9", "9^9^9^9", "(" * 999 + "x" + ")" * 999, "((x+y)^999)^999"]
)
def test_limits(text):
    with pytest.raises(Malformed, match="limit"):
        Context().sign(term(text, SCOPE))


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


def test_small_proofs():
    prove([], "x^2 + 1 >= 2*x", step("sign", "(x - 1)^2"))
    prove(
        ["x >= 0", "x <= 1"],
        "x^2 < 2",
        step("have", "x^2 < 2", proof=[step("boxes", "2", "x>=0", "x<=1", "x^2>=2")]),
    )
    rising = [step("sign", "x*x*3")]
    prove(["x >= 0"], "x^3 >= 0", step("slope", "x^3", "x", ">", "0", proof=rising))


F_OF_N = {
    "integers": "n",
    "variables": "",
    "symbols": {"f": 1},
    "point": {"n": "1", "f(n)": "1", "f(n - 1)": "1"},
}
BOUNDED = statement(["n >= 0"], "f(n) > 0", "", "n", {"f": 1})
UNBOUNDED = BOUNDED._replace(given=[])
WHOLE = Use(statement(["n > 0"], "n >= 1", "", "n", name="whole"), {"n": "x"})
FALLACIES = {
    "no steps": (["x > 0"], "x > 1", [], {"point": {"x": "2"}}),
    "weak for strict": (["x >= 0"], "x > 0", [], {}),
    "undefined conclusion": ([], "x/x == 1", [], {}),
    "undefined hypothesis": (["1/x > 0"], "1 > 0", [], {}),
    "root of a square": ([], "sqrt(x^2) == x", [step("law", "root", "x", "1/2")], {}),
    "contradictory hypotheses": (["x > 0", "x < 0"], "x > 5", [], {}),
    "a point outside": (["x > 1"], "x > 1", [], {}),
    "a fractional integer": (["x > 0"], "x > 0", [], {"variables": "", "integers": "x", "point": {"x": "1/2"}}),
    "empty subproof": ([], "x > 0", [step("have", "x > 0")], {}),
    "a real as an integer": (["x > 0"], "x >= 1", [step("use", "0")], {"uses": [WHOLE]}),
    "a lemma without its hypothesis": ([], "max(x, 0) == x", [step("law", "left", "x", "0")], {}),
    "unequal parts": ([], "exp(x) == exp(1)", [step("equal", "exp(x)", "exp(1)")], {}),
    "renaming a variable": ([], "x == 1", [step("name", "x", "1")], {}),
    "an uncovered box": ([], "x > 0", [step("have", "x > 0", proof=[step("boxes", "x@1 x@-1", "x <= 0")])], {}),
    "a box from thin air": ([], "x > 0", [step("have", "x > 0", proof=[step("boxes", "0", "1 < 0")])], {}),
    "reals cut like integers": (["x > 0"], "x >= 1", [
        step("have", "x >= 1", proof=[step("boxes", "x@0 0 1", "x > 0", "x < 1")])], {}),
    "a slope through a pole": (["x > 0"], "-1/x >= 1", [step("slope", "-1/x", "x", ">", "-1")], {}),
    "a slope on the wrong side": ([], "x >= 0", [step("slope", "x", "x", ">", "0")], {}),
    "a fact that fails on the way": (["x >= 0", "x >= 1"], "(x - 1)^2 >= 1", [
        step("slope", "(x - 1)^2", "x", ">", "0", "x >= 1")], {"point": {"x": "2"}}),
    "a hypothesis after the move": (["x >= 0", "x >= 1"], "(x - 1)^2 >= 1", [
        step("slope", "(x - 1)^2", "x", ">", "0", proof=[step("given", "1")])], {"point": {"x": "2"}}),
    "a strict rise over no distance": (["x >= 0"], "2*x > 0", [step("slope", "x", "x", ">", "0")], {}),
    "the slope of a ceiling": (["x >= 0"], "ceil(x) <= 0", [step("slope", "-ceil(x)", "x", ">", "0")], {}),
    "circular": (["n >= 0"], "f(n) > 0", [step("use", "0")], F_OF_N | {"uses": [Use(BOUNDED, {"n": "n"})]}),
    "endless descent": ([], "f(n) > 0", [], F_OF_N | {"uses": [Use(UNBOUNDED, {"n": "n - 1"})]}),
}  # fmt: skip


@pytest.mark.parametrize("name", FALLACIES)
def test_fallacies(name):
    given, show, steps, more = FALLACIES[name]
    with pytest.raises(
        Rejected, match="circular" if "uses" in more and "symbols" in more else None
    ) as caught:
        prove(given, show, *steps, **more)
    assert not isinstance(caught.value, Malformed)


def test_a_contradictory_lemma_is_noticed():
    absurd = Use(statement([], "0 < g < 0", "", symbols={"g": 0}, name="cited"), {})
    with pytest.raises(Rejected, match="violates a lemma"):
        prove([], "x > 5", step("use", "0"), uses=[absurd], point={"x": "1", "g": "1"})


def test_refutations():
    false = statement(["x > 0"], "log(x) < x - 1")
    check(Refutation(false, {"x": "1"}, None))
    for point in {"x": "2"}, {"x": "0"}, {"x": "-1"}, {}, {"x": "x"}:
        with pytest.raises(Rejected):
            check(Refutation(false, point, None))
    with pytest.raises(Rejected, match="real game"):
        check(Refutation(statement([], "deficit <= 0", "", symbols={"deficit": 0}), {"deficit": "1"}, None))

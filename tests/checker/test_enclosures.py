"""Enclosures hold every value and are no wider than they should be; subdivisions cover their box."""

from fractions import Fraction as F
from itertools import combinations_with_replacement, product
from math import inf

import mpmath
import pytest
from flint import fmpq

from certificates import Malformed, Rejected, intervals
from certificates.boxes import centred, excludes, outer_box, subdivide
from certificates.expressions import read, term
from certificates.intervals import Interval, defined, enclose
from certificates.terms import variable

SCOPE = {name: variable(name) for name in "xy"}


def side(*ends):
    return Interval(
        *(
            (1 if x > 0 else -1, fmpq(0)) if abs(x) == inf else (0, fmpq(*F(x).as_integer_ratio()))
            for x in ends
        )
    )


def ends(interval):
    assert all(sign in (-1, 0, 1) and not (sign and x) for sign, x in interval)
    return tuple(sign * inf if sign else F(int(x.p), int(x.q)) for sign, x in interval)


def over(text, rule=lambda f, box: enclose(f, box, {}), **sides):
    return ends(rule(term(text, SCOPE), {SCOPE[name]: side(*pair) for name, pair in sides.items()}))


MARKS = -inf, -2, F(-1, 3), 0, F(1, 2), 3, inf
SIDES = [pair for pair in combinations_with_replacement(MARKS, 2) if pair not in ((inf, inf), (-inf, -inf))]
FAR = 10**30


def samples(low, high):
    return [F(x) for x in (-FAR, *MARKS[1:-1], F(-1, FAR), F(1, FAR), FAR) if low <= x <= high]


def limit(x):
    return (inf if x > 0 else -inf) if abs(x) > 10**20 else 0 if abs(x) < F(1, 10**20) else x


EXACT = {
    "x + y": lambda x, y: x + y, "x - y": lambda x, y: x - y, "x*y": lambda x, y: x * y,
    "min(x, y)": min, "max(x, y)": max, "1/x": lambda x: 1 / x, "3/x": lambda x: 3 / x, "x^0": lambda x: 1,
    "x^2": lambda x: x**2, "x^3": lambda x: x**3, "x^-2": lambda x: x**-2, "x^-1": lambda x: 1 / x,
}  # fmt: skip


@pytest.mark.parametrize("text", EXACT)
def test_arithmetic_gives_the_closure_of_the_range(text):
    names, pole = "xy" if "y" in text else "x", "/" in text or "^-" in text
    for sides in product(*[SIDES, SIDES[:: 1 if "*" in text else 3]][: len(names)]):
        points = [p for p in product(*(samples(*pair) for pair in sides)) if p[0] or not pole]
        if values := [EXACT[text](*point) for point in points]:
            found = over(text, **dict(zip(names, sides)))
            for end, true in zip(found, map(limit, (min(values), max(values)))):
                assert end == true or abs(end - true) < F(1, 10**20), sides


@pytest.mark.parametrize(
    ("text", "x", "expected"),
    [
        ("ceil(x)", (F(-3, 2), F(1, 3)), (-1, 1)), ("ceil(x)", (-inf, inf), (-inf, inf)),
        ("sqrt(x)", (F(1, 4), 9), (F(1, 2), 3)), ("sqrt(x)", (-4, inf), (0, inf)), ("sqrt(x)", (-inf, 0), (0, 0)),
        ("x^(2/3)", (F(1, 27), 8), (F(1, 9), 4)), ("x^(-3/2)", (0, 4), (F(1, 8), inf)),
        ("log(x)", (0, 1), (-inf, 0)), ("log(x)", (1, inf), (0, inf)), ("log(x)", (-1, 1), (-inf, 0)),
        ("exp(x)", (-inf, 0), (0, 1)), ("exp(x)", (0, inf), (1, inf)), ("y", (0, 1), (-inf, inf)),
        ("exp(x)", (10_001, 10_002), (2**10_000, inf)), ("exp(x)", (-inf, -10_001), (0, F(1, 2**10_000))),
    ],
)  # fmt: skip
def test_functions_with_exact_ends(text, x, expected):
    assert over(text, x=x) == expected


@pytest.mark.parametrize("x", [F(1, 3), F(2), F(10_000), F(1, 10**400) + 1])
@pytest.mark.parametrize("name", ["exp(x)", "exp(-x)", "log(x)", "sqrt(x + 1)", "cbrt(x)", "pi"])
def test_functions_through_balls(name, x):
    with mpmath.workprec(5000):
        true = eval(name, vars(mpmath) | {"x": mpmath.mpf(x.numerator) / x.denominator})
        low, high = (mpmath.mpf(end.numerator) / end.denominator for end in over(name, x=(x, x)))
        assert low < true < high and high - low < abs(true) / (
            10**400 if x.numerator > 10**5 and name != "pi" else 10**25
        )


def test_signs():
    for low, high in SIDES:
        assert side(low, high).signs() == {(x > 0) - (x < 0) for x in samples(low, high)}


def test_a_bound_on_a_part_narrows_it():
    square = term("x*x", SCOPE)
    for bound, expected in ((0, 9), (0, 1)), ((1, 9), (1, 1)), ((2, 9), (-1, 1)):
        assert ends(enclose(square, {SCOPE["x"]: side(-1, 1), square: side(*bound)}, {})) == expected


def test_where_a_term_is_defined():
    box = {SCOPE["x"]: side(0, 1)}
    texts = ["x", "sqrt(x)", "log(x + 1)", "1/x", "1/(x + 1) + log(x)", "sqrt(x - 1)"]
    assert [text for text in texts if defined(term(text, SCOPE), box, {})] == texts[:3]


def test_the_mean_value_form():
    # At the centre (3/2, 3): 9/4 - 9/2. The slopes lie in [-2, 2] and [-2, -1]; the radii are 1/2 and 1.
    assert over("x*x - x*y", centred, x=(1, 2), y=(2, 4)) == (F(-21, 4), F(3, 4))
    assert over("2 + 1", centred) == (3, 3)
    for text, x in [("x", (0, inf)), ("x", (-inf, 0)), ("abs(x)", (1, 2)), ("y", (0, 1)), ("1/x", (-1, 2)),
                    ("0*sqrt(x)", (0, 1)), ("log(x)", (-2, -1)), ("x + 0*sqrt(-1)", (0, 1))]:  # fmt: skip
        assert over(text, centred, x=x) == (-inf, inf)


@pytest.mark.parametrize(
    ("relations", "expected"),
    [
        ("x > 0", (0, inf)), ("x < 0", (-inf, 0)), ("x >= 2", (2, inf)), ("x <= 2", (-inf, 2)), ("x == 2", (2, 2)),
        ("x != 2", (-inf, inf)), ("1 < x < 3, 0 < x < 2", (1, 2)),
    ],
)  # fmt: skip
def test_bounds_that_are_stated_outright(relations, expected):
    assert {x: ends(bound) for x, bound in outer_box(read([relations, "x < y"], SCOPE)).items()} == {
        SCOPE["x"]: expected
    }


def test_a_bound_on_a_sum_is_not_one_on_its_part():
    assert list(outer_box(read(["x + 1 > 0"], SCOPE))) == [term("x + 1", SCOPE)]


def test_what_excludes_a_fact():
    unit = {SCOPE["x"]: side(1, 2), SCOPE["y"]: side(0, 0)}
    texts = ["x > 2", "x - x > 0", "abs(x) < 1", "x >= 2", "x - x >= 0", "x*x > 2*x - 1/2"]
    assert [text for text in texts if excludes(unit, *read([text], SCOPE))] == texts[:3]
    assert excludes(unit | {SCOPE["y"]: side(1, 0)}, *read(["x > 0"], SCOPE))


@pytest.mark.parametrize(
    ("relations", "tree", "integers", "reason"),
    [
        ("x^2 < 1, abs(x) > 1", "x@-1 0 x@1 1 0", "", None),
        ("x^2 < 1, abs(x) > 1", "x@-1 0 x@1 1", "", "uncovered"),
        ("x^2 < 1, abs(x) > 1", "x@-1 0 x@1 1 0 0", "", "too many"),
        ("x^2 < 1, abs(x) > 1", "", "", "uncovered"),
        ("x^2 < 1, abs(x) > 1/2", "x@-1 0 x@1 1 0", "", "fact 1 may hold"),
        ("x > 2, abs(x) < 1", "x@3 1 1", "", None),
        ("x < -2, abs(x) < 1", "x@-3 1 1", "", None),
        ("2*x > 0, 2*x < 2", "x@1/2 0 1", "x", None),
        ("2*x > 0, 2*x < 2", "x@1/2 0 1", "y", "fact 0 may hold"),
        ("2*x > 0, 2*x < 2", "x@0 0 1", "", "fact 1 may hold"),
        ("2*x > 0, 2*x < 4", "x@0 0 1", "x", "fact 1 may hold"),
        ("2*x > -2, 2*x < 2", "x@0 0 1", "x", "fact 0 may hold"),
    ],
)
def test_subdivisions(relations, tree, integers, reason):
    arguments = read([relations], SCOPE), tree, frozenset(integers)
    if reason is None:
        assert subdivide(*arguments) is None
    else:
        with pytest.raises(Rejected, match=reason):
            subdivide(*arguments)


def test_the_limit_on_ends(monkeypatch):
    assert intervals.MAX_END_BITS == 2_097_152
    monkeypatch.setattr(intervals, "MAX_END_BITS", 8)
    assert over("x*x + x^2/225", x=(0, 15)) == (0, 226)
    # A power is refused before it is computed, by the product of the exponent and the base's length.
    for text, x in [*product(["x*x", "x^2"], [(0, 16), (-16, 0)]), ("x^3", (0, 5))]:
        with pytest.raises(Malformed, match="limit"):
            over(text, x=x)

"""Expressions: how they are read, what they mean, and where they are defined."""

from fractions import Fraction as F

import pytest

from certificates import Malformed, Rejected, algebra, expressions
from certificates.algebra import Algebra
from certificates.context import Context
from certificates.expressions import facts, term
from certificates.statements import Statement, instance, signature, symbol
from certificates.terms import derivative, domain, integral, make, node, number, parts, substitute, variable

SCOPE = {name: variable(name) for name in ("x", "y", "n", "\u03b7_1")} | {"f": (1, lambda a: symbol("f", a))}
X, Y = variable("x"), variable("y")


def read(text):
    return term(text, SCOPE)


def shape(term):
    """In prefix form, so that the expected values do not pass through the parser."""
    head = str(term.op if term.value is None else term.value)
    return f"({' '.join([head, *map(shape, term.args)])})" if term.args else head


SHAPES = {
    "-2^2": "-4", "2^3^2": "512", "2**-1": "1/2", "1/2/4": "1/8", "1-2-3": "-4", "+1 + 2*3": "7", "1 - -1": "2",
    ".5e1 \u2212 1.": "4", "12.50E-1": "5/4", "1e+2": "100", "2\u00d73\u00b74\u22c55 \u2013 1": "119",
    "x + 0": "x", "0 + x": "x", "x - 0": "x", "0 - x": "(- 0 x)", "1*x*1/1": "x", "x^1": "x", "1/x": "(/ 1 x)",
    "x + 1": "(+ x 1)", "1 + x": "(+ 1 x)", "x - 1": "(- x 1)", "x*2": "(* x 2)", "1^x": "(exp (* x (log 1)))",
    "0*x": "(* 0 x)", "x*0": "(* x 0)", "1/0": "(/ 1 0)", "x^0": "(^ x 0)", "0^-1": "(^ 0 -1)", "0/2": "0",
    "2*0": "0", "1e+" + "0" * 700 + "2": "100",
    "4^(1/2)": "(^ 4 1/2)", "x^y": "(exp (* y (log x)))", "x\u00b2 + y\u00b3": "(+ (^ x 2) (^ y 3))",
    "x + y*x^2": "(+ x (* y (^ x 2)))", "(x + y)*x": "(* (+ x y) x)", "\u03b7_1": "\u03b7_1", "f(2)": "(f 2)",
    "e": "(exp 1)", "pi": "pi", "ln(x)": "(log x)", "ceil(exp(log(x)))": "(ceil (exp (log x)))",
    "log2(x)": "(/ (log x) (log 2))", "log10(x)": "(/ (log x) (log 10))", "floor(x)": "(- 0 (ceil (- 0 x)))",
    "sqrt(x)": "(^ x 1/2)", "cbrt(x)": "(^ x 1/3)", "abs(x)": "(max x (- 0 x))", "|x|": "(max x (- 0 x))",
    "min(x, y, 2)": "(min (min x y) 2)", "max(1, 2)": "(max 1 2)", "x^(-1000/999)": "(^ x -1000/999)",
}  # fmt: skip


@pytest.mark.parametrize("text", SHAPES)
def test_what_an_expression_means(text):
    assert shape(read(text)) == SHAPES[text]


@pytest.mark.parametrize(
    ("spellings", "difference", "signs"),
    [
        (">", X - Y, {1}),
        (">= \u2265 \u2a7e", X - Y, {0, 1}),
        ("<", Y - X, {1}),
        ("<= \u2264 \u2a7d", Y - X, {0, 1}),
        ("== =", X - Y, {0}),
        ("!= \u2260", X - Y, {-1, 1}),
    ],
)
def test_relations(spellings, difference, signs):
    for spelling in spellings.split():
        [fact] = facts(f"x {spelling} y", SCOPE)
        assert fact == (difference, signs) and fact.negated() == (difference, {-1, 0, 1} - signs)


def test_chains():
    assert [shape(f.term) for f in facts("0 < x < y, y > 1 and 2 > x", SCOPE)] == [
        "x",
        "(- y x)",
        "(- y 1)",
        "(- 2 x)",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x <= 1", "'2x <= 1', column 2: expected a comparison such as <=, found 'x' (a product needs *)"),
        ("x <= ", "'x <= ', column 6: expected a number, a name or '(', found the end"),
        ("x > 0)", "'x > 0)', column 6: expected an operator or the end, found ')'"),
        ("(x > 0", "'(x > 0', column 4: expected ')', found '>'"),
        ("|x) > 0", "column 3: expected '|', found ')'"),
        ("log 2 > 0", "column 5: expected '(', found '2' (a product needs *)"),
        ("log(2 > 0", "column 7: expected ')', found '>'"),
        ("x + q > 0", "column 5: unknown name 'q'; is it missing from the variables?"),
        ("sin(x) > 0", "the functions are exp, log, ceil, min, max, ln, log2, log10, sqrt, cbrt, abs, floor"),
        ("log(x, 2) > 0", "column 1: log takes 1 argument(s), not 2"),
        ("min(x) > 0", "column 1: min takes 2 or more argument(s), not 1"),
        ("x.real > 0", "column 2: expected a comparison such as <=, found '.'"),
        ("x" + " " * 70 + "?" * 40, f"'{' ' * 60}{'?' * 30}', column 72: expected a comparison such as <=, found '?'"),
    ],
)  # fmt: skip
def test_syntax_errors(text, message):
    with pytest.raises(Malformed) as caught:
        facts(text, SCOPE)
    assert str(caught.value).endswith(message)


def test_a_term_is_read_to_its_end():
    with pytest.raises(Malformed, match="column 3"):
        read("x > 0")


@pytest.mark.parametrize(
    ("within", "past"),
    [
        ("(" * 99 + "x" + ")" * 99, "(" * 100 + "x" + ")" * 100),
        ("(1*" * 99 + "x" + ")" * 99, "(1*" * 100 + "x" + ")" * 100),
        ("x" + " + x" * 119, "x" + " + x" * 120),
        ("x^1000", "x^1001"),
        ("x^(1/1000)", "x^(1/1001)"),
        ("2^65536", "2^65537"),
        ("2^65536 * 2^65535", "2^65536 * 2^65536"),
        ("1e30000", "1e999999999"),
        ("9^9^3", "9^9^9^9"),
    ],
    ids=range(9),
)
def test_limits(within, past):
    read(within)
    with pytest.raises(Malformed, match="limit"):
        read(past)


def test_limits_on_size(monkeypatch):
    def sized(size):
        return (
            X
            if size == 1
            else (half := sized(size // 2)) + half
            if size % 2
            else make("exp", sized(size - 1))
        )

    largest = sized(10**6)
    assert largest.size == expressions.MAX_LENGTH == 10**6
    with pytest.raises(Malformed, match="limit"):
        make("exp", largest)
    monkeypatch.setattr(expressions, "MAX_LENGTH", 3)
    read("x+y")
    with pytest.raises(Malformed, match="limit"):
        read("x+y ")


def test_what_a_term_depends_on():
    fresh = variable("fresh")
    assert (fresh.free, fresh.depth, fresh.size, fresh.symbolic) == ({"fresh"}, 1, 1, False)
    found = [(t.free, t.symbolic, t.closed) for t in map(read, ["x + y", "f(1) + 1", "pi + 1", "f(x)"])]
    assert found == [
        ({"x", "y"}, False, False),
        (set(), True, False),
        (set(), False, True),
        ({"x"}, True, False),
    ]
    assert list(map(shape, parts(read("x*x + y"), Y))) == ["x", "(* x x)", "y", "(+ (* x x) y)"]
    assert shape(substitute(read("f(x) + (x - y)*pi"), {X: number(2), Y: X})) == "(+ (f 2) (* (- 2 x) pi))"
    assert substitute(read("x^y"), {Y: number(0)}) is read("exp(0*log(x))")
    assert substitute(read("x + 1"), {X: number(F(1, 2))}) is number(F(3, 2)) is not node("var", (), F(3, 2))


@pytest.mark.parametrize(
    ("text", "slope"),
    [
        ("y + f(y)", "0"), ("y*(3*x)", "3*y"),
        ("x - y", "1"), ("y - x*x", "-2*x"), ("y*x + x*3", "y + 3"), ("x^2/y", "2*x/y"),
        ("y/(3*x)", "-y/(3*x^2)"), ("x/(x + 1)", "1/(x + 1)^2"), ("(2*x)^3", "24*x^2"), ("x^-2", "-2/x^3"),
        ("sqrt(3*x)", "sqrt(3*x)/(2*x)"), ("exp(2*x)", "2*exp(2*x)"), ("log(x^2)", "2/x"), ("x*min(y, 1)", "min(y, 1)"),
    ],
)  # fmt: skip
def test_derivatives(text, slope):
    assert Algebra().form(derivative(read(text), X) - read(slope)).constant() == 0


def test_a_derivative_is_defined_where_it_should_be():
    assert [shape(derivative(read(text), X)) for text in ("x^3", "y*x", "x*y", "x/y")] == [
        "(* 3 (^ x 2))",
        "y",
        "y",
        "(/ 1 y)",
    ]


@pytest.mark.parametrize("text", ["abs(x)", "ceil(x)", "min(x, 1)", "f(x)"])
def test_no_derivative(text):
    with pytest.raises(Rejected, match="no derivative"):
        derivative(read(text), X)


def test_integers():
    whole = ["2", "n", "ceil(x)", "n^2 - 3*n + 1", "n^0", "min(n, max(n, 2))"]
    others = ["1/2", "x", "n + x", "n/2", "n^-1", "n^(1/2)", "exp(n)", "pi", "f(n)", "max(n, 1/2)", "x^2"]
    assert [text for text in whole + others if integral(read(text), frozenset("n"))] == whole


def test_domains():
    needs = {"y/x": {-1, 1}, "log(x)": {1}, "x^2": {-1, 0, 1}, "x^0": {-1, 0, 1}, "x^-1": {-1, 1}}
    needs |= {"x^(2/3)": {0, 1}, "x^(-1/2)": {1}}
    assert {text: domain(read(text)) for text in needs} == {text: (X, signs) for text, signs in needs.items()}
    assert domain(read("exp(x)")) is None and domain(read("x*y")) is None


def same(a, b):
    return Algebra().form(read(a) - read(b)).constant() == 0


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("(x + y)^2", "x*x + 2*x*y + y*y"), ("(x^2 - 1)/(2*x - 2)", "(x + 1)/2"), ("1/x + 1/y", "(x + y)/(x*y)"),
        ("(x/y)^-2", "(y/x)*(y/x)"), ("x^0", "1"), ("x^(3/2)", "sqrt(x)^3"), ("x^(-1/2)", "1/sqrt(x)"),
        ("exp(x + x)", "exp(2*x)"), ("f(x/x)", "f(1)"), ("sqrt(4*x/x)", "2"), ("max(1, 2) + ceil(1/2)", "3"),
        ("log(64)/log(2)", "6"), ("log(12/5)", "2*log(2) + log(3) - log(5)"), ("log(1)", "0"), ("log(1/2)", "-log(2)"),
        ("log(2^63)", "63*log(2)"), ("(2*x)^-1", "1/x/2"), ("exp(0)", "1"),
    ],
)  # fmt: skip
def test_one_normal_form(a, b):
    assert same(a, b) and not same(a, f"{b} + 1/2")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("x", "y"), ("f(x)", "f(y)"), ("f(1)", "f(2)"), ("min(x, y)", "max(x, y)"), ("sqrt(x)", "cbrt(x)"),
        ("max(1, x)", "1"), ("exp(1/x)", "exp(1/y)"), ("exp(4)", "2*log(2)"), ("sqrt(4/3)", "log(4/3)"), ("1/x", "1"),
        ("log(-4)", "2*log(2)"), ("log(0)", "0"), ("log(2^64)", "64*log(2)"), ("pi", "e"),
    ],
)  # fmt: skip
def test_different_normal_forms(a, b):
    assert not same(a, b)


def test_keys():
    name, sign = (key := (numbering := Algebra()).key)(read("x - y"))
    assert numbering.atoms == [X, Y]
    assert [key(read(text)) for text in ("(x - y)/3", "2*y - 2*x")] == [(name, sign), (name, -sign)]
    assert [key(read(text)) for text in ("x - x", "-1/2", "1/2")] == [
        ("0 / 1", 1),
        ("1 / 1", -1),
        ("1 / 1", 1),
    ]
    assert key(read("1/(2*x)")) == key(read("1/x")) != key(read("1/y"))
    assert key(read("(-2*x)^-1")) == key(read("-1/x"))
    with pytest.raises(Rejected, match="division by zero"):
        key(read("1/(x - x)"))


def total(count, start=0):
    """Of so many different atoms."""
    return f"({' + '.join(f'f({k})' for k in range(start, start + count))})"


@pytest.mark.parametrize(
    ("within", "past"),
    [
        ("x^1000*x^1000", "x^1000*x^1000*x"),
        (f"{total(60)} + {total(60, 60)}", f"{total(60)} + {total(61, 60)}"),
        ("(1 + x)^99 * (1 + y)^99", "(1 + x)^400 * (1 + y)^250"),
        ("max(pi^100, 1)^50", "max(max(pi^1000, 1)^1000, 1)^1000"),
    ],
    ids=range(4),
)
def test_limits_of_normal_forms(within, past):
    Context().sign(read(within))
    with pytest.raises(Malformed, match="limit"):
        Context().sign(read(past))


def test_the_limits_on_a_product(monkeypatch):
    assert algebra.MAX_PRODUCTS == 100_000
    monkeypatch.setattr(algebra, "MAX_PRODUCTS", 6)
    assert algebra.MAX_COEFFICIENT_BITS == 8 * 8 * 2**20
    monkeypatch.setattr(algebra, "MAX_COEFFICIENT_BITS", 3 * (8 + 1) + 2 * (1 + 1 + 2))
    assert same("(255*x + 1)*(x + y + 2)", "(x + y + 2)*(255*x + 1)")
    with pytest.raises(Malformed, match="limit"):
        same("(255*x + 1)*(x + y + 4)", "0")


def test_a_quotient_that_would_fill_the_memory_is_not_cancelled(monkeypatch):
    assert algebra.MAX_SPREAD == 10**6
    assert len(Algebra().form(read("(x^400 - 1)*(y^400 - 1)*(n^400 - 1)/((x - 1)*(y - 1)*(n - 1))")).num) == 8
    # The degrees in the shared x and y allow 4 * 3 monomials in the first, and the total degree 10 in the second.
    for text, spread in ("n*(x^3 - 1)*(y^2 - 1)/((x - 1)*(y - 1))", 12), ("(x - y)/(x^3 - y^3)", 10):
        for room in spread, spread - 1:
            monkeypatch.setattr(algebra, "MAX_SPREAD", room)
            num, den = Algebra().form(read(text))
            assert num.gcd(den).is_one() == (room == spread)
    monkeypatch.setattr(algebra, "MAX_SPREAD", 1)
    assert Algebra().form(read("(x^3 + x)/x")).den.is_one()


def statement(let=(), variables="xy", integers="n", symbols=None):
    return Statement(
        "s", list(variables), list(integers), symbols or {}, list(let), ["x > y"], ["n > 0", "y > 0"]
    )


def test_instances():
    stated = statement(
        [("a", "x + c"), ("g(x, z)", "a*h(x, z)"), (" k ( z ) ", "g(z, x)")], symbols={"c": 0, "h": 2}
    )
    values, integers, given, show, scope = instance(stated, {"n": number(3), "y": X, "x": Y})
    assert (values, integers) == ([Y, X, number(3)], [number(3)])
    assert [shape(fact.term) for fact in given + show] == ["(- y x)", "3", "x"]
    assert shape(term("k(5)", scope)) == "(* (+ y c) (h 5 y))"
    assert instance(stated).values == [X, Y, variable("n")] and signature("f(x, y)") == ("f", ["x", "y"])


@pytest.mark.parametrize(
    "stated",
    [
        statement(variables="xyx"),
        statement(symbols={"x": 0}),
        statement(variables=["x", "y", "log"]),
        statement(variables=["x", "y", "#z"]),
        *(statement([(head, "1")]) for head in ("x", "g(", "g()", "g(z) z", "2")),
    ],
)
def test_bad_declarations(stated):
    with pytest.raises(Malformed, match="not a name"):
        instance(stated)


@pytest.mark.parametrize("names", ["xy", "xynz"])
def test_values_must_fit_the_variables(names):
    with pytest.raises(Malformed, match="do not fit"):
        instance(statement(), dict.fromkeys(names, X))

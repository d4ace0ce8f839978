from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import oracle
import pytest
from flint import fmpz_mat
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import dot

import certificates
from exact import linprog
from exact.lp.cones import Faces
from exact.lp.elimination import solve_sparse
from exact.reports.families import HARD, uniform

SMALL = st.integers(-2, 2)  # so that ties, zeros and dependent rows are common
RATIONAL = st.fractions(-5, 5, max_denominator=7)
WIDE = st.builds(
    lambda a, power, b: a * Fraction(10) ** power + b, SMALL, st.sampled_from([-30, 19, 400]), SMALL
)
FAMILIES = {"8 bits": uniform(8), "64 bits": uniform(64), **HARD}


def confirm(lp, status, value):
    result = linprog(**lp)
    assert result.status == status
    if status == "optimal":
        at_most, equal = oracle.constraints(**lp)
        assert {type(number) for number in (result.fun, *result.x)} == {Fraction}
        assert result.fun == value == dot(lp["c"], result.x)
        assert all(dot(row, result.x) <= side for row, side in at_most)
        assert all(dot(row, result.x) == side for row, side in equal)
    return result


def agrees(lp):
    result = confirm(lp, *oracle.linprog(**lp))
    certificates.check(certificates.loads(certificates.dumps(result.certificate)))


@st.composite
def programs(draw, numbers):
    n = draw(st.integers(1, 3))
    row = st.lists(numbers, min_size=n, max_size=n)
    lp = {"c": draw(row)}
    # Sides and bounds drawn freely are mostly infeasible, so often they are placed around a point.
    point = draw(st.none() | row)
    for kind, most in ("ub", 4), ("eq", 2):
        if rows := draw(st.lists(row, max_size=most)):
            slack = [abs(draw(numbers)) if kind == "ub" else 0 for _ in rows]
            lp[f"A_{kind}"] = rows
            lp[f"b_{kind}"] = [dot(a, point) + s if point else draw(numbers) for a, s in zip(rows, slack)]
    limit = st.none() | numbers
    pairs = [draw(st.tuples(limit, limit)) for _ in range(n)]
    if point:
        pairs = [
            tuple(None if gap is None else x + sign * abs(gap) for sign, gap in zip((-1, 1), pair))
            for x, pair in zip(point, pairs)
        ]
    return lp | draw(st.sampled_from([{"bounds": pairs}, {"bounds": pairs[0]}, {"bounds": (None, None)}, {}]))


@pytest.mark.parametrize("numbers", [SMALL, RATIONAL, WIDE], ids=["small", "rational", "wide"])
@settings(max_examples=120)
@given(data=st.data())
def test_agrees_with_the_oracle(numbers, data):
    agrees(data.draw(programs(numbers)))


@given(programs(SMALL), SMALL, SMALL)
def test_dependent_equations(lp, factor, error):
    """A combination of the equations is redundant, or with an error in its side, contradictory."""
    rows, sides = lp.get("A_eq", [lp["c"]]), lp.get("b_eq", [1])
    row, side = [a + factor * b for a, b in zip(rows[0], rows[-1])], sides[0] + factor * sides[-1]
    agrees(lp | {"A_eq": [*rows, row], "b_eq": [*sides, side + error]})


@pytest.mark.parametrize(
    ("lp", "status", "value"),
    [
        ({"c": []}, "optimal", 0),
        ({"c": [0, 1]}, "optimal", 0),
        ({"c": [0, -1]}, "unbounded", None),
        ({"c": [0], "bounds": (None, None)}, "optimal", 0),
        ({"c": [1], "bounds": (None, 3)}, "unbounded", None),
        ({"c": [-1], "bounds": (None, -3)}, "optimal", 3),
        ({"c": [1, -1], "bounds": (2, 2)}, "optimal", 0),
        ({"c": [-1, 0], "bounds": [(0, None), (1, 0)]}, "infeasible", None),
        ({"c": [1], "A_ub": [], "b_ub": [], "A_eq": [], "b_eq": []}, "optimal", 0),
        ({"c": [1], "A_ub": [[0]], "b_ub": [-1]}, "infeasible", None),
        ({"c": [1], "A_eq": [[0]], "b_eq": [0]}, "optimal", 0),
        ({"c": [1, 1], "A_eq": [[1, 1]], "b_eq": [-4], "bounds": (None, None)}, "optimal", -4),
        ({"c": [-1, -1], "A_ub": [[1, -1], [-1, 1]], "b_ub": [-1, -1]}, "infeasible", None),  # the dual too
    ],
)
def test_edges(lp, status, value):
    assert oracle.linprog(**lp) == (status, value)
    agrees(lp)


def test_scipy_spellings_of_bounds_and_of_no_rows():
    assert linprog([1, 1], bounds=None).fun == 0
    assert linprog([1, 1], bounds=[(2, 3)]).fun == 4
    assert linprog([1, -1], bounds=np.array([[-2, np.inf], [-np.inf, 3]])).fun == -5
    assert linprog([1, 1], A_ub=np.zeros((0, 2)), b_ub=np.zeros(0)).fun == 0


@pytest.mark.parametrize(
    ("c", "rows", "sides"),
    [
        ("-3/4 150 -1/50 6", ["1/4 -60 -1/25 9", "1/2 -90 -1/50 3", "0 0 1 0"], [0, 0, 1]),
        ("-10 57 9 24", ["1/2 -11/2 -5/2 9", "1/2 -3/2 -1/2 1", "1 0 0 0"], [0, 0, 1]),
        ("-2 -3 1 12", ["-2 -9 1 9", "1/3 1 -1/3 -2", "2 3 -1 -12"], [0, 0, 2]),
        ("-2.3 -2.15 13.55 0.4", ["0.4 0.2 -1.4 -0.2", "-7.8 -1.4 7.8 0.4"], [0, 0]),
    ],
    ids=["Beale", "Chvatal", "Kuhn", "Hall-McKinnon"],
)
def test_programs_on_which_the_textbook_simplex_cycles(c, rows, sides):
    c, *rows = [[Fraction(word) for word in line.split()] for line in (c, *rows)]
    agrees({"c": c, "A_ub": rows, "b_ub": sides})


@pytest.mark.parametrize("n", [3, 10, 30])
def test_klee_minty_cube(n):
    rows = [[2 ** (i - j + 1) if j < i else int(i == j) for j in range(n)] for i in range(n)]
    lp = {
        "c": [-(2 ** (n - 1 - j)) for j in range(n)],
        "A_ub": rows,
        "b_ub": [5 ** (i + 1) for i in range(n)],
    }
    confirm(lp, "optimal", -(5**n))


def planted(family, m, n):
    """A degenerate LP built around a primal and a dual point that are complementary, and its minimum."""
    rng = Random(0)
    rows, equations = family(rng, m, n), m // 5
    x = [rng.choice((0, 0, 1, 2)) for _ in range(n)]
    y = [rng.choice((0, 0, 1, 3)) for _ in range(m)]
    b = [dot(row, x) + (0 if y[i] or i < equations else rng.randint(0, 2)) for i, row in enumerate(rows)]
    c = [(0 if x[j] else rng.randint(0, 2)) - dot(column, y) for j, column in enumerate(zip(*rows))]
    bounds = [rng.choice([(0, None), (None, None), (0, 2)]) if value else (0, None) for value in x]
    lp = {"A_eq": rows[:equations], "b_eq": b[:equations], "A_ub": rows[equations:], "b_ub": b[equations:]}
    return lp | {"c": c, "bounds": bounds}, dot(c, x)


@pytest.mark.parametrize("name", FAMILIES)
def test_medium_optimal(name):
    m, n = (15, 18) if "1e400" in name else (30, 36)
    lp, value = planted(FAMILIES[name], m, n)
    confirm(lp, "optimal", value)


@pytest.mark.parametrize("name", ["8 bits", "0/1", "repeated rows", "low rank"])
@pytest.mark.parametrize("shape", [(80, 80), (10, 200), (200, 10)], ids=str)
def test_large_optimal(name, shape):
    lp, value = planted(FAMILIES[name], *shape)
    confirm(lp, "optimal", value)


@pytest.mark.parametrize("name", ["8 bits", "0/1", "low rank", "signed Hilbert"])
@pytest.mark.parametrize("gap", [1, Fraction(1, 10**30)], ids=["plainly", "barely"])
class TestMediumWithoutOptimum:
    def test_infeasible(self, name, gap):
        """The objective is required to fall below its minimum."""
        lp, value = planted(FAMILIES[name], 30, 30)
        confirm(lp | {"A_ub": [*lp["A_ub"], lp["c"]], "b_ub": [*lp["b_ub"], value - gap]}, "infeasible", None)

    def test_unbounded(self, name, gap):
        """A new variable undoes the first three, and earns a little more than they cost."""
        lp, _ = planted(FAMILIES[name], 30, 30)
        wider = {key: [[*row, -sum(row[:3])] for row in lp[key]] for key in ("A_ub", "A_eq")}
        bounds = [(0, None)] * 3 + lp["bounds"][3:] + [(0, None)]
        confirm(lp | wider | {"c": [*lp["c"], -sum(lp["c"][:3]) - gap], "bounds": bounds}, "unbounded", None)


def test_every_argument_takes_every_kind_of_number():
    result = linprog(
        ["-1/3", 0.1],
        A_ub=np.array([[0.1, 0.0]]),
        b_ub=[Decimal("0.3")],
        A_eq=[[np.int8(1), Fraction(-1)]],
        b_eq=("1e-3",),
        bounds=("0", 7.5),
    )
    assert result.x == (3, Fraction(2999, 1000))


@pytest.mark.parametrize(
    ("lp", "place"),
    [
        ({"c": [1, float("nan")]}, r"c\[1\]"),
        ({"c": [1], "A_ub": [[1], ["one"]], "b_ub": [1, 1]}, r"A_ub\[1\]\[0\]"),
        ({"c": [1], "A_eq": [[1]], "b_eq": [float("inf")]}, r"b_eq\[0\]"),
        ({"c": [1, 1], "A_ub": [[1, 1], [1]], "b_ub": [1, 1]}, r"A_ub\[1\]"),
        ({"c": [1, 1], "A_eq": [[1]], "b_eq": [1]}, "A_eq"),
        ({"c": [1], "A_ub": [[1]], "b_ub": [1, 2]}, "b_ub"),
        ({"c": [1], "A_ub": [[1]]}, "b_ub"),
        ({"c": [1], "b_eq": [1]}, "A_eq"),
        ({"c": [1, 1, 1], "bounds": [(0, 1), (0, 1)]}, "bounds"),
        ({"c": [1, 1], "bounds": [(0, 1), (0, "x")]}, r"bounds\[1\]"),
        ({"c": [1, 1], "bounds": [(0, 1), (0, 1, 2)]}, r"bounds\[1\]"),
        ({"c": None}, r"\bc\b"),
    ],
)
def test_bad_input_is_refused_with_its_place(lp, place):
    with pytest.raises(ValueError, match=place):
        linprog(**lp)


@pytest.mark.parametrize(("n", "entries"), [(1, 1), (4, 2), (12, 2), (40, 3), (60, 12)])
def test_sparse_elimination_agrees_with_flint(n, entries):
    rng, solved = Random(n), 0
    for _ in range(30):
        picks = ([i, *rng.sample(range(n), entries - 1)][rng.random() < 1 / n :] for i in range(n))
        rows = [{j: rng.choice((-3, -1, 1, 1, 2)) for j in pick} for pick in picks]
        dense, right = (
            fmpz_mat([[row.get(j, 0) for j in range(n)] for row in rows]),
            rng.choices(range(3), k=n),
        )
        if dense.det() == 0:
            with pytest.raises(ZeroDivisionError):
                solve_sparse(rows, right)
        else:
            nums, den = solve_sparse(rows, right)
            assert den > 0
            assert (dense * fmpz_mat(n, 1, nums)).entries() == [b * den for b in right]
            solved += 1
    assert solved or n == 1


def test_a_long_sparse_chain():
    """Each variable must pass a multiple of the one before by 1, so the least solution is a recurrence."""
    n, x = 200, [Fraction(1)]
    rows = [[Fraction(i % 5, 3) if j == i - 1 else -(i == j) for j in range(n)] for i in range(n)]
    for i in range(1, n):
        x.append(1 + rows[i][i - 1] * x[-1])
    confirm({"c": [1] * n, "A_ub": rows, "b_ub": [-1] * n}, "optimal", sum(x))


@pytest.mark.parametrize("top", [3, 1000])
def test_faces_of_pairs_agree_with_one_program_each(top):
    """The power diagram of random sites in a square. Most pairs are settled by another pair's evidence."""
    rng = Random(top)
    sites = [(rng.randint(0, top), rng.randint(0, top)) for _ in range(14)]
    forms = [[0, 0, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0], [-1, 0, 0, top], [0, -1, 0, top]]
    forms += [[-2 * a, -2 * b, top, a * a + b * b] for a, b in sites]
    faces, hinted = Faces(forms), 0
    for pair in combinations(range(5, len(forms)), 2):
        hinted += pair in faces.hints
        rows, sides = [[-x for x in form[:-1]] for form in forms], [form[-1] for form in forms]
        alone = linprog([0] * 3, rows, sides, [rows[k] for k in pair], [sides[k] for k in pair], (None, None))
        assert (faces(pair).dimension >= 0) == alone.success
    assert hinted

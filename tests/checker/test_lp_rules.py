"""Each condition on a linear program's answer is needed."""

import pytest
from forging import q, verdict, written


def program(status, c, ub=([], ""), eq=([], ""), bounds=None, **evidence):
    problem = {"c": q(c), "A_ub": ub[0], "b_ub": q(ub[1]), "A_eq": eq[0], "b_eq": q(eq[1])}
    problem["bounds"] = bounds or [[None, None]] * len(q(c))
    return (
        written("linprog", problem=problem, status=status, fun=None, x=None, dual=None, ray=None) | evidence
    )


# The least -x - 2y + z/2 with x + y <= 3/2, (y - z)/3 = 0, x >= 0 and y <= 1.
OPTIMAL = program("optimal", "-1 -2 1/2", (q("1 1 0;"), "3/2"), (q("0 1/3 -1/3;"), "0"), fun="-2")
OPTIMAL |= {"x": q("1/2 1 1"), "dual": q("1 3/2")}
OPTIMAL["problem"]["bounds"] = [["0", None], [None, "1"], [None, None]]
# With no objective, any feasible point is optimal.
FEASIBLE = program("optimal", "0 0 0", (q("1/2 0 0;"), "1"), (q("0 2 0;"), "1"), fun="0", x=q("2 1/2 1/2"))
FEASIBLE["dual"], FEASIBLE["problem"]["bounds"][2] = q("0 0"), q("1/3 2/3")
INFEASIBLE = program("infeasible", "1 5", (q("1 1;"), "-1/2"), bounds=[["0", None], q("0 1")], dual=q("1"))
UNBOUNDED = program(
    "unbounded", "-1/2 0 0", (q("-1 0 0;"), "1"), (q("1 -1 0;"), "1"), x=q("1 0 3"), ray=q("1 1 0")
)
UNBOUNDED["problem"]["bounds"][2] = q("2 4")
LINE = program("optimal", "1", (q("1; -1"), "1 1"), fun="-1", x=q("-1"), dual=q("0 1"))


def test_what_an_accepted_answer_establishes():
    start = "accepted: The linear program with {} variables, 1 inequalities and {} equations "
    assert verdict(OPTIMAL) == start.format(3, 1) + "has the minimum -2."
    assert verdict(INFEASIBLE) == start.format(2, 0) + "is infeasible."
    assert verdict(UNBOUNDED) == start.format(3, 1) + "is unbounded."


@pytest.mark.parametrize(
    ("document", "changes", "reason"),
    [
        *((FEASIBLE, {"x.2": z}, "accepted") for z in ("1/3", "2/3")),
        (FEASIBLE, {"x.0": "1"}, "accepted"),
        (FEASIBLE, {"x.0": "5/2"}, "x violates row 0 of A_ub"),
        *((FEASIBLE, {"x.1": y}, "x violates row 0 of A_eq") for y in "01"),
        (FEASIBLE, {"x.2": "1/4"}, "lower bound on x[2]"),
        (FEASIBLE, {"x.2": "3/4"}, "upper bound on x[2]"),
        *((FEASIBLE, {"x": q(x)}, "x has the wrong number") for x in ("2 1/2", "2 1/2 1/2 0")),
        *((FEASIBLE, {"dual": q(y)}, "dual has the wrong number") for y in ("0", "0 0 0")),
        (FEASIBLE, {"problem.c.2": "3", "x.2": "1/3", "fun": "1"}, "accepted"),
        (FEASIBLE, {"problem.c.2": "-3", "x.2": "2/3", "fun": "-2"}, "accepted"),
        (FEASIBLE, {"problem.c": q("0 1 0"), "fun": "1/2", "dual.1": "-1/2"}, "accepted"),
        *((OPTIMAL, {"fun": fun}, "c.x is not") for fun in ("-3", "-1")),
        (OPTIMAL, {"x.0": "0"}, "c.x is not"),
        (OPTIMAL, {"x.0": "0", "fun": "-3/2"}, "the dual's bound"),
        (OPTIMAL, {"dual.0": "0"}, "slope along x[0], which has no bound"),
        (LINE, {}, "accepted"),
        (LINE, {"problem.c": q("-1"), "problem.bounds.0": q("0 1"), "x": q("0"), "fun": "0", "dual": q("0 0")},
         "the dual's bound"),
        (LINE, {"x": q("1"), "fun": "1", "dual": q("-1 0")}, "row 0 of A_ub is negative"),
        (INFEASIBLE, {"dual": q("0")}, "no contradiction"),
        (INFEASIBLE, {"problem.b_ub.0": "1/2"}, "no contradiction"),
        (INFEASIBLE, {"problem.bounds.1": q("1 1"), "dual": q("0")}, "no contradiction"),
        (INFEASIBLE, {"problem.bounds": [[None, "0"], q("1 1/2")], "dual": q("0")}, "accepted"),
        (UNBOUNDED, {"ray": q("0 0 0")}, "does not fall"),
        (UNBOUNDED, {"problem.c.0": "1"}, "does not fall"),
        (UNBOUNDED, {"ray": q("1 0 0")}, "the ray violates row 0 of A_eq"),
        (UNBOUNDED, {"ray": q("-1 -1 0")}, "the ray violates row 0 of A_ub"),
        (UNBOUNDED, {"ray": q("1 1 3")}, "the ray violates the upper bound"),
        (UNBOUNDED, {"x": q("1 0 0")}, "x violates"),
        *((OPTIMAL, {f"problem.{part}": []}, "sizes") for part in ("A_ub", "b_ub", "A_eq", "b_eq", "bounds", "c")),
        *((OPTIMAL, {f"problem.{part}.0": q(row)}, "sizes") for part in ("A_ub", "A_eq") for row in ("1", "1 1 0 0")),
        (OPTIMAL, {"status": "infeasible"}, "does not match"),
        (OPTIMAL, {"ray": q("0 0 0")}, "does not match"),
        (INFEASIBLE, {"fun": "0"}, "does not match"),
        (UNBOUNDED, {"dual": q("0 0")}, "does not match"),
    ],
)  # fmt: skip
def test_conditions(document, changes, reason):
    assert reason in verdict(document, changes)

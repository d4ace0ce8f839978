"""The rules of proof accept sound steps, and refuse each fallacy for its own reason."""

import json
from contextlib import suppress
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import pytest
from forging import q, verdict, written
from test_game_rules import DILEMMA

from certificates import dumps
from certificates.context import Context, Undefined
from certificates.deduction import Proof, Step, Use
from certificates.expressions import read, term
from certificates.points import at
from certificates.statements import LAWS, Statement, _law, instance
from certificates.terms import Fact, make, number, variable

SCOPE = {name: variable(name) for name in "xy"}


def statement(given, show, variables="x", integers="", symbols=None, name="s", let=()):
    return Statement(name, list(variables), list(integers), symbols or {}, list(let), given, [show])


def step(rule, *args, proof=()):
    return Step(rule, list(args), list(proof))


def prove(given, show, *steps, point=None, uses=(), taken=None, **more):
    stated = statement(given, show, **more)
    start = [step("given", str(i)) for i in range(len(given) if taken is None else taken)]
    point = dict.fromkeys(stated.names, "1") if point is None else point
    return verdict(json.loads(dumps(Proof(stated, list(uses), point, [*start, *steps]))))


VALUES = {-1: [F(-2), F(-1, 2)], 0: [F(0)], 1: [F(1, 2), F(2)]}
SIGNS = [frozenset(s) for s in ([-1], [0], [1], [0, 1], [-1, 1])]
OPERATIONS = {
    "x + y": lambda x, y: x + y, "x - y": lambda x, y: x - y, "x*y": lambda x, y: x * y, "x/y": lambda x, y: x / y,
    "min(x, y)": min, "max(x, y)": max, "x^2": lambda x, y: x**2, "x^3": lambda x, y: x**3, "x^-1": lambda x, y: 1 / x,
    "x^0": lambda x, y: 1, "exp(x)": lambda x, y: 1,
}  # fmt: skip


@pytest.mark.parametrize("text", OPERATIONS)
def test_signs_follow_from_those_of_the_parts(text):
    for pair in product(SIGNS, repeat=2):
        context = Context()
        for x, signs in zip(SCOPE.values(), pair):
            context.assume(Fact(x, signs))
        try:
            values = [
                OPERATIONS[text](*p)
                for p in product(*([v for s in signs for v in VALUES[s]] for signs in pair))
            ]
        except ZeroDivisionError:
            with pytest.raises(Undefined):
                context.sign(term(text, SCOPE))
        else:
            assert context.sign(term(text, SCOPE)) == {(v > 0) - (v < 0) for v in values}


def test_signs_from_the_table_and_from_balls():
    context = Context()
    for fact in read(["x >= y", "2*y != 2*x"], SCOPE):
        context.assume(fact)
    signs = {"y/3 - x/3": {-1}, "x - x": {0}, "x + 1 - x": {1}, "3 - pi": {-1}, "log(x - y)": {-1, 0, 1}}
    assert {text: context.sign(term(text, SCOPE)) for text in signs} == signs


POSITIVE = statement(["a > 0"], "a^3 > 0", "a", name="cube")
WHOLE = statement(["n > 0"], "n >= 1", "", "n", name="whole")
USE = step("use", "0")
INTEGER = {"variables": "", "integers": "x"}
SOUND = {
    "an identity": ([], "x^2 + 1 >= 2*x", [step("sign", "(x - 1)^2")], {}),
    "a subdivision": (["0 <= x", "x <= 1"], "x^2 < 2", [
        step("have", "x^2 < 2", proof=[step("boxes", "2", "x >= 0", "x <= 1", "x^2 >= 2")])], {}),
    "integers in a subdivision": (["x > 0"], "x >= 1", [
        step("have", "x >= 1", proof=[step("boxes", "x@0 0 1", "x > 0", "x < 1")])], INTEGER),
    "anything, after a contradiction": (["x > 0"], "x >= 0", [step("have", "x >= 0", proof=[
        step("sign", "1/0"), step("law", "left", "1/0", "x"), step("given", "0")])], {}),
    "a lemma": (["x > 0"], "(2*x)^3 > 0", [USE], {"uses": [Use(POSITIVE, {"a": "2*x"})]}),
    "a lemma inside a subproof": (["x > 0"], "x >= 1", [step("have", "x >= 1", proof=[step("given", "0"), USE])],
        {"uses": [Use(WHOLE, {"n": "x"})], "variables": "", "integers": "x"}),
    "a law": (["x >= 0"], "max(x, 0) == x", [step("law", "left", "x", "0")], {}),
    "a name": ([], "x^2 >= 0", [step("name", "z", "x^2"), step("have", "z == x^2")], {}),
    "equal parts": (["x == 1"], "exp(x) + 2 == e + 2", [step("equal", "exp(x) + 2", "e + 2")], {}),
    "equal, whatever is inside": (["x == 1"], "exp(x) == e", [step("equal", "exp(x)", "e")], {}),
    "a rise": (["x >= 0"], "x^3 + x >= 0", [step("slope", "x^3 + x", "x", ">", "0")], {}),
    "a strict rise": (["x > 0"], "exp(x) > 1", [step("slope", "exp(x)", "x", ">", "0")], {}),
    "an anchor at 1": (["x > 1"], "exp((x - 1)^2) > 1", [
        step("slope", "exp((x - 1)^2)", "x", ">", "1")], {"point": {"x": "2"}}),
    "a constant too small for a ball": ([], "exp(-20000) > 0", [], {}),
    "a strict fact, kept": (["x > 0", "y + 0*x > 0"], "exp(x*y) > 1", [
        step("slope", "exp(x*y)", "x", ">", "0", "y + 0*x > 0")], {"variables": "xy"}),
    **{f"x only seems to occur {k}": (["x > 0", *["y + 0*x > 0", "y > 0"][::k]], "exp(x*y) > 1", [
        step("slope", "exp(x*y)", "x", ">", "0")], {"variables": "xy"}) for k in (1, -1)},
    "a fall": (["x < 0"], "exp(x) < 1", [step("slope", "-exp(x)", "x", "<", "0")], {"point": {"x": "-1"}}),
    "a fact without x": (["x > 0", "y > 0"], "x*y > 0", [step("slope", "x*y", "x", ">", "0")], {"variables": "xy"}),
    "a fact that gains on the way": (["x > 0", "x <= 1"], "2*x - x^2 > 0", [
        step("slope", "2*x - x^2", "x", ">", "0", "x <= 1")], {}),
}  # fmt: skip


@pytest.mark.parametrize("name", SOUND)
def test_sound_proofs(name):
    given, show, steps, more = SOUND[name]
    assert prove(given, show, *steps, **more).startswith("accepted")


TWO = {"point": {"x": "2"}}
FALLACIES = {
    "no steps": (["x > 0"], "x > 0, x > 1", [], TWO, "conclusion 2 is not established"),
    "weak for strict": (["x >= 0"], "x > 0", [], {}, "conclusion 1"),
    "undefined conclusion": ([], "x/x == 1", [], {}, "domain"),
    "undefined hypothesis": (["1/x > 0"], "1 > 0", [], {}, "step 1 (given): the argument"),
    "skipped hypothesis": (["x > 0", "x < 2"], "1 > 0", [], {"taken": 1}, "skipped"),
    "root of a square": ([], "sqrt(x^2) == x", [step("law", "root", "x", "1/2")], {}, "hypothesis of the lemma"),
    "one hypothesis of two": ([], "1 > 0", [step("law", "power-order", "1", "2", "-1")], {}, "hypothesis of the lemma"),
    "a point outside": (["x > 0", "x > 1"], "x > 1", [], {}, "does not satisfy"),
    "a fractional integer": ([], "1 > 0", [], {
        "variables": "", "integers": "xy", "point": {"x": "1", "y": "1/2"}}, "whole"),
    "empty subproof": ([], "x > 0", [step("have", "x > 0")], {}, "no contradiction"),
    "two facts for one": ([], "x > 0", [step("have", "1 > 0, x > 0")], {}, "no rule"),
    "what a subproof assumed": ([], "x^2 < 0", [step("have", "x^2 >= 0")], {}, "conclusion 1"),
    "a real as an integer": (["x > 0"], "x >= 1", [USE], {"uses": [Use(WHOLE, {"n": "x"})]}, "not an integer"),
    "one integer of two": (["x > 0"], "x >= 1", [USE], {
        "uses": [Use(WHOLE._replace(integers=["m", "n"]), {"m": "1", "n": "x"})]}, "not an integer"),
    "an undefined value": ([], "1 > 0", [USE], {
        "uses": [Use(statement([], "1 > 0", name="l"), {"x": "1/x"})]}, "domain"),
    "unequal parts": ([], "exp(x) == e", [step("equal", "exp(x)", "e")], {}, "differ"),
    "one equal part of two": ([], "x + 1 == 2*x + 1", [step("equal", "x + 1", "2*x + 1")], {}, "differ"),
    "unequal operations": ([], "min(x, 1) == max(x, 1)", [step("equal", "min(x, 1)", "max(x, 1)")], {}, "differ"),
    "unequal the other way": ([], "max(x, 1) == min(x, 1)", [step("equal", "max(x, 1)", "min(x, 1)")], {}, "differ"),
    "renaming a variable": ([], "x == 1", [step("name", "x", "1")], {}, "no rule"),
    "a name twice": ([], "x == 1", [step("name", "z", "x"), step("name", "z", "1")], {}, "no rule"),
    "a name that has lapsed": ([], "1 > 0", [
        step("have", "1 > 0", proof=[step("name", "z", "x")]), step("sign", "z")], {}, "unknown name"),
    "a box from thin air": ([], "x > 0", [
        step("have", "x > 0", proof=[step("boxes", "1", "x <= 0", "1 < 0")])], {}, "not established"),
    "an uncovered box": ([], "x > 0", [
        step("have", "x > 0", proof=[step("boxes", "x@1 x@-1", "x <= 0")])], {}, "uncovered"),
    "reals cut like integers": (["x > 0"], "x >= 1", [
        step("have", "x >= 1", proof=[step("boxes", "x@0 0 1", "x > 0", "x < 1")])], {}, "may hold"),
    "a slope through a pole": (["x > 0", "x > -1"], "-1/x >= 1", [step("slope", "-1/x", "x", ">", "-1")], {}, "domain"),
    "a gap with no slope": (["x > 0", "x > -1"], "1 > 0", [
        step("slope", "x + 0*log(x^2)^0", "x", ">", "-1")], {}, "domain"),
    "a slope on the wrong side": ([], "x >= 0", [step("slope", "x", "x", ">", "0")], {}, "side of the anchor"),
    "a slope of the wrong sign": (["x >= 0"], "-x >= 0", [step("slope", "-x", "x", ">", "0")], {}, "sign is open"),
    "a moving anchor": (["x >= 0"], "x >= 0", [step("slope", "x", "x", ">", "x/2")], {}, "anchor depends"),
    "a moving constant": ([], "pi >= 0", [step("slope", "pi", "pi", ">", "0")], {}, "anchor depends"),
    "a moving sum": (["x >= 0"], "x >= 0", [step("slope", "x", "x + 1", ">", "0")], {}, "anchor depends"),
    "a fact about x, after it moved": (["x >= 0", "x >= 1"], "(x - 1)^2 >= 1", [
        step("slope", "(x - 1)^2", "x", ">", "0")], TWO, "sign is open"),
    "the same, said twice": (["x >= 0", "x >= 1", "2*x >= 2"], "(x - 1)^2 >= 1", [
        step("slope", "(x - 1)^2", "x", ">", "0")], TWO, "sign is open"),
    "a lemma after the move": (["x > 0"], "1 > 0", [
        step("slope", "x", "x", ">", "0", proof=[USE])], {"uses": [Use(POSITIVE, {"a": "x"})]}, "no rule"),
    "a fact that fails on the way": (["x >= 0", "x >= 1"], "(x - 1)^2 >= 1", [
        step("slope", "(x - 1)^2", "x", ">", "0", "x >= 1")], TWO, "fail on the way"),
    "a fact that is not affine": (["x >= 0", "x^2 <= 1"], "1 > 0", [
        step("slope", "x", "x", ">", "0", "x^2 <= 1")], {}, "fail on the way"),
    "a kept fact from thin air": (["x >= 0"], "1 > 0", [step("slope", "x", "x", ">", "0", "x <= 1")], {}, "fail on"),
    "a kept inequation": (["x >= 0", "1 != x"], "1 > 0", [
        step("slope", "x", "x", ">", "0", "1 != x")], TWO, "fail on the way"),
    "a weak fact, kept as strict": (["x > 0", "y >= 0"], "x*y > 0", [
        step("slope", "x*y", "x", ">", "0", "y >= 0")], {"variables": "xy"}, "conclusion 1"),
    "a hypothesis after the move": (["x >= 0", "x >= 1"], "(x - 1)^2 >= 1", [
        step("slope", "(x - 1)^2", "x", ">", "0", proof=[step("given", "1")])], TWO, "no rule"),
    "an integer after the move": (["x > 0"], "1 > 0", [
        step("slope", "x", "x", ">", "0", proof=[step("law", "integer", "x")])], INTEGER, "not an integer"),
    "a strict rise over no distance": (["x >= 0"], "2*x > 0", [step("slope", "x", "x", ">", "0")], {}, "conclusion"),
    "a ceiling's slope": (["x >= 0"], "ceil(x) <= 0", [step("slope", "-ceil(x)", "x", ">", "0")], {}, "derivative"),
}  # fmt: skip


@pytest.mark.parametrize("name", FALLACIES)
def test_fallacies(name):
    given, show, steps, more, reason = FALLACIES[name]
    assert (said := prove(given, show, *steps, **more)).startswith(
        ("rejected", "undefined")
    ) and reason in said


@pytest.mark.parametrize(
    "bad",
    [
        *(step(rule, i) for rule in ("given", "use") for i in ("-1", "1", "x")),
        *(step("law", *args) for args in (["none"], ["left", "x"], ["left", "x", "x", "x"])),
        step("sign", "x", proof=[step("sign", "x")]),
        step("slope", "x", "x", "=", "0"),
        step("trust"),
    ],
)
def test_steps_of_no_known_form(bad):
    assert (
        "step 2" in (said := prove(["x > 0"], "x > 0", bad, uses=[Use(POSITIVE, {"a": "x"})]))
        and "no rule" in said
    )


def test_a_proof_has_a_conclusion():
    assert "no conclusion" in verdict(
        json.loads(dumps(Proof(statement([], "")._replace(show=[]), [], {}, [])))
    )


def test_what_an_accepted_proof_establishes():
    assert prove([], "2 > 1", variables="") == "accepted: s is true: 2 > 1."
    uses = [Use(POSITIVE, {"a": "x"}), Use(WHOLE, {"n": "n"}), Use(POSITIVE, {"a": "n"})]
    assert prove(["x > 0", "n > 0"], "c > 0", uses=uses, integers="n", let=[("c", "x^3")]) == (
        "accepted: If its lemmas hold as the certificate states them (cube, whole), then "
        "s is true: c > 0 for all x, integers n with x > 0, n > 0 where c = x^3."
    )


def test_an_id_cannot_pass_for_part_of_the_verdict():
    nameless = [Use(statement([], "x < 0", name=""), {"x": "x"})]
    assert "states them (''), then s is true" in prove([], "x < 0", USE, uses=nameless)
    assert prove([], "1 > 0", name="1 < 0 is true. So t").startswith(
        "accepted: '1 < 0 is true. So t' is true"
    )
    assert refute([], "x > 1", {"x": "0"}, name="a b").startswith("accepted: 'a b' is false")


def induction(given, values, lemma=None, variables="x", integers="n"):
    stated = statement(given, "1 > 0", variables, integers)
    use = Use(lemma or stated, dict(zip(stated.names, stated.names)) | values)
    return prove(given, "1 > 0", uses=[use], variables=variables, integers=integers)


def test_induction_descends():
    for given, smaller in (["n >= 0"], "n - 1"), (["x > 0", "n > -3"], "n - 2"):
        assert induction(given, {"n": smaller}).startswith("accepted: s is true")
    for said in [
        *(induction(["n >= 0"], {"n": n}) for n in ("n", "n + 1", "n - 1/2", "n - x", "0")),
        *(induction(given, {"n": "n - 1"}) for given in ([], ["n <= 5"], ["n != 0"], ["n >= x"])),
        induction(["x >= 0"], {"x": "x - 1"}),
        induction(["n >= 0"], {"n": "n - 1", "m": "m + 1"}, integers="nm"),
        *(
            induction(["n >= 0"], {"n": "n - 1"}, statement(["n >= 0"], s, "x", "n"))
            for s in ("0 > 1", "2 > 3")
        ),
    ]:
        assert "circular" in said
    uses = [Use(statement(["n >= 0"], "1 > 0", "", "n"), {"n": n}) for n in ("n - 1", "n")]
    assert "circular" in prove(["n >= 0"], "1 > 0", uses=uses, variables="", integers="n")


def cited(given, show, **symbols):
    return [Use(statement(given, show, "", symbols=symbols, name="cited"), {})]


def test_the_point_shows_that_lemmas_about_symbols_are_consistent():
    point = {"x": "1", "g": "1"}
    assert "violates a lemma" in prove([], "x > 5", USE, uses=cited([], "0 < g < 0", g=0), point=point)
    assert "violates a lemma" in prove([], "1 > 0", uses=cited(["g > 0"], "g < 0", g=0), point=point)
    for uses in (
        cited(["g > 0", "g > 1"], "g < 0", g=0),
        cited([], "g > 0, 0 > 1", g=0),
        cited(["h > 0"], "0 > 1", h=0),
    ):
        assert "accepted" in prove(
            [], "1 > 0", uses=uses, point=point if "g" in uses[0].lemma.symbols else None
        )
    assert "contradict each other" in prove([], "x > 5", USE, uses=cited([], "0 > 1"))


def test_a_lemma_cannot_change_what_a_statement_says():
    uses, point = cited([], "pi > 4", pi=0), {"x": "1", "pi": "5"}
    assert "accepted" in prove([], "pi > 4", USE, uses=uses, point=point, symbols={"pi": 0})
    assert "conclusion 1" in prove([], "pi > 4", USE, uses=uses, point=point)


def test_equal_arguments_of_different_symbols():
    more = {"symbols": {"f": 1, "g": 1}, "point": {"x": "1"}}
    assert "accepted" in prove(["x == 1"], "f(x) == f(1)", step("equal", "f(x)", "f(1)"), **more)
    assert "differ" in prove(["x == 1"], "f(x) == g(1)", step("equal", "f(x)", "g(1)"), **more)


def refute(given, show, point, game=None, **more):
    stated = statement(given, show, **more)._asdict()
    return verdict(written("refutation", statement=stated, point=point, game=game))


def test_refutations():
    assert refute(["x > 0"], "x > 0, log(x) < x - 1", {"x": "1", "y": "2"}, variables="xy") == (
        "accepted: s is false at x = 1, y = 2. It claimed: x > 0, log(x) < x - 1 for all x, y with x > 0."
    )
    assert refute([], "exp(2) != e*e", {}, variables="") == "accepted: s is false. It claimed: exp(2) != e*e."
    for show, point, reason in [
        ("log(x) < x - 1", {"x": "2"}, "no conclusion fails"),
        ("x > 0", {"x": "0"}, "does not satisfy"),
        ("log(x - 1) > 5", {"x": "1"}, "domain"),
        ("x > 5", {"x": "0*log(0) + 1"}, "domain"),
        ("x > 5", {}, "no value to x"),
        ("x > 5", {"x": "x"}, "unknown name"),
        ("x > 5", {"x": "1", " x": "9"}, "twice"),
        ("x > 5", {"x": "1", "x + 1": "9"}, "no unknown"),
        ("sqrt(x)^2 == x", {"x": "2"}, "no conclusion fails"),  # too close to tell
    ]:
        assert reason in refute(["x > 0"], show, point)
    assert "twice" in prove([], "1 > 0", symbols={"f": 1}, point={"f(2*x)": "1", "f(x + x)": "2"})


def test_values_at_a_point():
    evaluation = at({SCOPE["x"]: term("log(8)/log(2)", {})})
    values = {
        "x/2": "3/2",
        "exp(x)": "e^3",
        "exp(-33*x)": "e^-99",
        "exp(x + 97)": "exp(100)",
        "exp(x/2)": "exp(3/2)",
    }
    values |= {"exp(x*pi)": "exp(3*pi)", "log(x)": "log(3)", "ceil(x)": "3", "exp(40*x)": "exp(120)"}
    assert all(evaluation.value(term(text, SCOPE)) is term(value, {}) for text, value in values.items())
    with pytest.raises(ValueError, match="not a constant"):
        at({SCOPE["x"]: SCOPE["y"]}).value(SCOPE["x"])


def single(a, b):
    """The bargain of a game with one joint action."""
    return {"A": [[a]], "B": [[b]], "maximin": [a, b], "advantage": "0", "payoff": [a, b], "policy": [["1"]]} | {
        "weights": q("1 1"), "strategies": q("1; 1"), "punishments": q("1; 1")}  # fmt: skip


def estimate(true, seen, eta="1/4", **changes):
    relaxed = {key: seen[key] for key in ("payoff", "policy", "weights")}
    return {"true": true, "estimated": {"bargain": seen, "eta": eta, "relaxation": "0", **relaxed, **changes}}


def by_game(game, show="deficit < 0", symbols=None, **point):
    point = {"deficit": "0", "eta": "1/4", "kappa": "0"} | point
    symbols = symbols or dict.fromkeys(point, 0)
    return refute(["eta >= 0", "kappa >= 0"], show, point, game, variables="", symbols=symbols)


def test_symbols_take_their_values_from_a_real_game():
    true, near = single("0", "1"), single("1/4", "3/4")
    assert "kappa = 0, in the game that it holds. It" in by_game(estimate(true, near))
    two = {
        "A": q("1/2 1/4;"),
        "B": q("1 3/4;"),
        "maximin": q("1/4 1"),
        "payoff": q("1/2 1"),
        "policy": q("1 0;"),
    }
    two = true | two | {"strategies": q("1; 1 0"), "punishments": q("0 1; 1")}
    other = two | {"A": q("1/4 1/2;"), "B": q("1 1;"), "policy": q("0 1;"), "punishments": q("1 0; 1")}
    more = two | {"B": q("1 1/2;")}
    assert "accepted" in by_game(estimate(more, other, "1/2"), deficit="1/2", eta="1/2")
    assert "accepted" in by_game(
        estimate(two | {"A": q("3/4 1/4;"), "payoff": q("3/4 1")}, other, "1/2"), deficit="1/2", eta="1/2"
    )
    for said, reason in [
        (by_game(None), "real game"),
        *((by_game(estimate(true, near), **{name: "1/8"}), "real game") for name in ("eta", "kappa", "deficit")),
        (by_game(estimate(true, near), "z < 0", z="0"), "real game"),
        (refute([], "eta(1) < 0", {"eta(1)": "1/4"}, estimate(true, near), symbols={"eta": 1}), "real game"),
        (by_game(estimate(true | {"advantage": "1"}, near)), "smaller advantage"),
        (by_game(estimate(true, near | {"advantage": "1"})), "smaller advantage"),
        (by_game(estimate(true, near, payoff=q("1 1"))), "does not earn"),
        (by_game(estimate(DILEMMA, near)), "one shape"),
        *((by_game(estimate(true, single(*seen))), "larger than eta") for seen in (("1/2", "1"), ("0", "1/2"))),
        *((by_game(estimate(*pair[::k])), "outside") for k in (1, -1) for pair in (
            (true, single("-1/4", "1")), (true, single("0", "5/4")))),
    ]:  # fmt: skip
        assert reason in said


def test_no_law_fails_at_a_point():
    """Every instance at a few rationals, by the checker's own evaluation; `test_soundness.py` asks mpmath."""
    assert _law("l", "ab", ["g"], "s", "t") == ("l", ["a", "b"], [], {}, [], ["g"], ["s", "t"])
    manual = (Path(__file__).parents[2] / "docs/claims.md").read_text(encoding="utf-8")
    assert len(LAWS) == 16 and all(f"| `{name}` |" in manual for name in LAWS)
    for law in LAWS.values():
        values = map(number, [-2, 0, 1, 3] if law.integers else [-2, 0, F(1, 2), 3])
        for point in product(values, repeat=len(law.names)):
            own, evaluation = instance(law, dict(zip(law.names, point))), at({})
            with suppress(Undefined):
                if all(map(evaluation.holds, own.given)):
                    assert not any(evaluation.holds(fact.negated()) for fact in own.show)
    assert [law.id for law in LAWS.values() if law.integers] == ["integer"]


def test_the_mean_value_theorem_needs_a_function_on_the_whole_segment():
    outer, inner = Context(), Context()
    for context, relations in (outer, ["x > 0"]), (inner, ["x != 0", "1/x > 0"]):
        for fact in read(relations, SCOPE):
            context.assume(fact)
    with pytest.raises(Undefined):
        outer.mean_value(term("log(x)", SCOPE), SCOPE["x"], number(1), inner, 1)


def test_shared_parts_are_compared_once(monkeypatch):
    context, (f, g), asked = Context(), SCOPE.values(), []
    context.assume(*read(["x == y"], SCOPE))
    for _ in range(8):
        f, g = make("max", f, f), make("max", g, g)
    monkeypatch.setattr(context, "holds", lambda fact, holds=context.holds: asked.append(fact) or holds(fact))
    assert context.congruent(f, g) and len(asked) == 9

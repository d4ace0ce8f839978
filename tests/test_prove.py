"""`exact prove`, `exact audit FILE` and `exact.prove`."""

import json
import random
from collections import Counter
from fractions import Fraction as F
from xml.etree import ElementTree

import mpmath
import pytest
import reference
from typer.testing import CliRunner

from certificates import Rejected, check, dumps, loads
from exact import prove
from exact.cli.commands import app

TANGENT = {"id": "tangent", "variables": ["x"], "given": ["x > -1"], "show": "log(1 + x) <= x"}
FALSE = {"id": "false", "variables": ["x"], "given": ["0 <= x <= 2"], "show": "exp(x) <= 1 + x + x^2"}
HOLE = {"id": "hole", "variables": ["x"], "given": ["x >= 0"], "show": "log(x) <= x"}


def exact(*words):
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    def claims_file(*claims, tail=""):
        tables = ("".join(f"{key} = {json.dumps(x)}\n" for key, x in claim.items()) for claim in claims)
        path = tmp_path / "claims.toml"
        path.write_text("".join(f"[[claim]]\n{table}" for table in tables) + tail, encoding="utf-8")
        return path

    return claims_file


# Random claims

NOISE = 1e-40
FORMS = [form for form in reference.UNARY if "ceil" not in form] + reference.BINARY * 2


def expression(rng, depth):
    if depth == 0:
        return rng.choice(["x", "y", "x", "y", "1", "2", "3", "0.5"])
    return rng.choice(FORMS).format(expression(rng, depth - 1), expression(rng, rng.randrange(depth)))


def random_range(rng, name):
    """A hypothesis, a test of it, and some points that pass, among them the ends or points near them."""
    low, width = F(rng.choice([-2, 0, 0, 1, 1, 2]), 2), rng.choice([1, 1, 3, None])
    sign = rng.choice(["<", "<="])
    text = f"{low} {sign} {name}" + (f" <= {low + width}" if width else "")

    def inside(x):
        return (x > low or (x == low and sign == "<=")) and (width is None or x <= low + width)

    shares = [0, F(1, 10**6), F(1, 2), 1, *(F(rng.randrange(1, 997), 997) for _ in range(3))]
    points = [low + share * (width or 20) for share in shares] + [F(0), F(1), F(2)]
    return text, inside, [x for x in dict.fromkeys(points) if inside(x)]


def test_sampling_contradicts_no_verdict():
    rng, counts = random.Random(5), Counter()
    for _ in range(70):
        (x_range, has_x, xs), (y_range, has_y, ys) = random_range(rng, "x"), random_range(rng, "y")
        term = f"{expression(rng, 2)} - {expression(rng, 1)}"
        values = [reference.value(term, x=x, y=y) for x in xs for y in ys]
        defined = [v for v in values if v is not None]
        # A bound near the least sampled value makes the claim barely true or barely false.
        bound = F(int(mpmath.floor(min(defined, default=0) * 8)) + rng.choice([-8, -1, 0, 0, 1]), 8)
        strict = rng.random() < 0.3
        claim = (f"{term} {'>' if strict else '>='} {bound}", [x_range, y_range])
        verdict = prove(*claim, seconds=0.3)
        counts[verdict.status] += 1
        level = mpmath.mpf(bound.numerator) / bound.denominator
        if verdict.status == "proved":
            assert len(defined) == len(values), claim
            assert min(defined) > level if strict else min(defined) >= level - NOISE, claim
        elif verdict.status == "refuted":
            point = verdict.point
            assert has_x(point["x"]) and has_y(point["y"]), claim
            # The reference has no value for an enormous one; the checker alone judges that point.
            if (there := reference.value(term, **point)) is not None:
                assert there <= level + NOISE, claim
                counts["confirmed"] += 1
        if verdict.status != "undecided":
            check(verdict.certificate)
    assert counts["proved"] >= 10 and counts["confirmed"] >= 10, counts


# The Python call


def test_a_bound_that_is_tight_at_an_end():
    verdict = prove("-log(1 - 4*x^2) <= k*x^2", "0 < x <= 1/16", constants={"k": 8})
    assert (verdict.status, verdict.point) == ("proved", None)
    check(verdict.certificate)


def test_a_claim_that_fails_on_a_sliver():
    verdict = prove("exp(x) <= 1 + x + x^2", "0 <= x <= 1.7933")
    assert verdict.status == "refuted" and verdict.point["x"] <= F("1.7933")
    assert reference.value("exp(x) - 1 - x - x^2", **verdict.point) > 0


def test_strictness_and_integers_matter():
    assert prove("x < 1", "0 <= x < 1").status == "proved"
    assert prove("x < 1", "0 <= x <= 1").point == {"x": 1}
    assert prove("n^2 >= n", integers="n").status == "proved"
    assert 0 < prove("n^2 >= n").point["n"] < 1


@pytest.mark.parametrize(
    ("show", "given", "point"),
    [
        ("log(x) <= x", "x >= 0", {"x": 0}),
        ("x/x == 1", [], {"x": 0}),
        ("0*log(x) <= 1", "0 <= x <= 1", {"x": 0}),
        ("1/(x - 1/3)^2 > 0", "0 < x < 1", {"x": F(1, 3)}),
        ("x >= 0", "1/x > 0", {"x": 0}),
        ("x >= 0", ["x >= 0", "log(x) <= 1"], {"x": 0}),
        ("1/0 > 0", [], {}),
    ],
)
def test_an_undefined_expression_is_reported(show, given, point):
    verdict = prove(show, given, seconds=3)
    assert (verdict.status, verdict.certificate, verdict.point) == ("undecided", None, point)
    assert "undefined" in verdict.reason


def test_a_pole_at_an_irrational_point_is_not_proved_away():
    assert prove("1/(x^2 - 2)^2 > 0", "0 < x < 2", seconds=0.5).status == "undecided"


@pytest.mark.parametrize("given", [["x < 0", "x > 1"], ["1 < x < 1"], ["x^2 < 0"], ["exp(x) < x"]])
@pytest.mark.parametrize("show", ["x > 5", "x^2 >= 0"])
def test_contradictory_hypotheses_are_reported(show, given):
    verdict = prove(show, given)
    assert (verdict.status, verdict.certificate) == ("undecided", None)
    assert "contradictory" in verdict.reason


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        ("x**2 <= x", "x**2 >= x", "0 < x <= 1"),
        ("ln(x) ≤ x - 1", "ln(x) ≥ x - 1", "0 < x ≤ 1"),
        ("exp(\N{MINUS SIGN}x) ≥ 1 \N{MINUS SIGN} x", "exp(\N{MINUS SIGN}x) ≥ 1", "1 ≥ x > 0"),
        ("e^x >= 1 + x", "e^x >= 1 + 2*x", "x >= 0"),
        ("x + 0.1 + 0.2 = x + 0.3", "x + 0.1 + 0.2 > x + 0.3", "x > 0"),
        ("ε <= 1e-3", "ε < 1e-3", "1000*ε <= 1"),
        ("-lambda^2 <= 0", "(-lambda)^2 <= 0", "lambda > 0"),
    ],
)
def test_spellings(true, false, given):
    assert (prove(true, given).status, prove(false, given).status) == ("proved", "refuted")


@pytest.mark.parametrize(("show", "column"), [("x <= 2x", 7), ("x + * 2 > 0", 5), ("log(x > 0", 7)])
def test_a_syntax_error_has_its_column(show, column, write):
    with pytest.raises(Rejected, match=f"column {column}:"):
        prove(show)
    result = exact("prove", write(TANGENT | {"show": show}))
    assert result.exit_code == 2 and f"column {column}:" in result.stderr and "tangent" in result.stderr


def test_an_expression_is_not_run_as_python(tmp_path):
    with pytest.raises(Rejected):
        prove(f"open({str(tmp_path / 'made')!r}, 'w') != 0")
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "term",
    ["(" * 500 + "x" + ")" * 500, "x + " * 20000 + "x", "x^100000", "9^9^9^9", "1e999999999"],
    ids=["depth", "size", "degree", "tower", "digits"],
)
def test_limits(term):
    with pytest.raises(Rejected, match=r"limit|deep"):
        prove(f"{term} >= 0")


@pytest.mark.parametrize("seconds", ["0", "-1", "1e7", "soon"])
def test_a_bad_time_limit(seconds, write):
    result = exact("prove", write(TANGENT), f"--time-limit={seconds}")
    assert result.exit_code == 2 and "time limit" in result.stderr


# The command


def test_saved_certificates_pass_the_checker(write, tmp_path):
    path = write(TANGENT, FALSE | {"expect": "refuted"})
    report = json.loads(exact("prove", path, "--json", "--out", tmp_path / "kept").stdout)
    assert [claim["status"] for claim in report["claims"]] == ["proved", "refuted"]
    saved = [tmp_path / "kept" / f"{name}.json" for name in ("tangent", "false")]
    assert list(report["certificates"].values()) == [str(file) for file in saved]
    assert exact("check", *saved).exit_code == 0


def test_a_certificate_is_reused(write, monkeypatch):
    path = write(TANGENT, FALSE | {"expect": "refuted"})
    assert exact("prove", path).exit_code == 0
    monkeypatch.setattr("exact.suite.afresh.decide", lambda *_: pytest.fail("searched again"))
    assert exact("prove", path).exit_code == 0


def test_a_certificate_is_replaced_when_its_claim_changes(write, tmp_path):
    saved, seen = tmp_path / "claims.proofs" / "tangent.json", set()
    for bound, status in ("x", "proved"), ("x/2", "refuted"), ("x + 1", "proved"):
        result = exact("prove", write(TANGENT | {"show": f"log(1 + x) <= {bound}"}), "--json")
        assert json.loads(result.stdout)["claims"][0]["status"] == status
        assert exact("check", saved).exit_code == 0
        seen.add(saved.read_bytes())
    assert len(seen) == 3


def test_a_damaged_certificate_is_replaced(write, tmp_path):
    path, saved = write(TANGENT), tmp_path / "claims.proofs" / "tangent.json"
    assert exact("prove", path).exit_code == 0
    saved.write_text(dumps(loads(saved.read_bytes())._replace(steps=[])))
    assert [exact(*words).exit_code for words in [("check", saved), ("prove", path), ("check", saved)]] == [
        1,
        0,
        0,
    ]


def test_a_wrong_search_proves_nothing(write, monkeypatch):
    monkeypatch.setattr("exact.prover.proving._reach", lambda *_: True)
    result = exact("prove", write(TANGENT), "--json", "--time-limit=0.5")
    assert json.loads(result.stdout)["claims"][0]["status"] == "undecided"


def test_an_old_proof_does_not_cover_a_wider_domain(write):
    assert exact("prove", write(TANGENT)).exit_code == 0
    result = exact("prove", write(TANGENT | {"given": ["x >= -1"]}), "--json")
    assert result.exit_code == 1 and "undefined" in result.stdout
    assert json.loads(result.stdout)["certificates"] == {}


def test_another_file_is_not_overwritten(write, tmp_path):
    (notes := tmp_path / "tangent.json").write_text("[1]")
    assert exact("prove", write(TANGENT), "--out", tmp_path).exit_code != 0
    assert notes.read_text() == "[1]"


@pytest.mark.parametrize(
    ("claim", "code"),
    [
        (TANGENT, 0),
        (FALSE | {"expect": "refuted"}, 0),
        (FALSE, 1),
        (TANGENT | {"expect": "refuted"}, 1),
        (HOLE, 1),
        (HOLE | {"expect": "refuted"}, 1),
        (TANGENT | {"show": "y > 0"}, 2),
        (TANGENT | {"gvien": ["x > 0"]}, 2),
    ],
)
def test_exit_codes(claim, code, write):
    assert exact("prove", write(claim)).exit_code == code


def test_a_missing_or_empty_file_is_bad_input(write, tmp_path):
    assert exact("prove", tmp_path / "absent.toml").exit_code == 2
    assert exact("prove", write()).exit_code == 2


def test_junit(write, tmp_path):
    assert exact("prove", write(TANGENT, FALSE, HOLE), "--junit", tmp_path / "out.xml").exit_code == 1
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    failed = {case.get("name"): any(part.tag in ("failure", "error") for part in case) for case in cases}
    assert failed == {"tangent": False, "false": True, "hole": True}


# Best constants


@pytest.mark.parametrize(
    ("given", "show", "stated", "better", "best", "past"),
    [
        ("0 <= x <= 1", "x*(1 - x) <= k", "1", "smaller", "0.25", "0.249"),
        ("x > 0", "x + 1/x >= k", "1", "larger", "2", "2.001"),
        ("x > 0", "log(x) <= k*x", "1", "smaller", "0.368", "0.367"),  # 1/e
        ("x > 0", "x + 2/x >= k", "3", "larger", "2.828", "2.829"),  # sqrt(8), and false as stated
    ],
)
def test_audit_finds_the_best_value(given, show, stated, better, best, past, write):
    path = write(TANGENT | {"given": [given], "show": show}, tail=f'constants = {{ k = "{stated}" }}\n')
    result = exact("audit", path, "--precision", "0.001", "--json")
    entry = json.loads(result.stdout)["constants"]["k"]
    assert (entry["better"], F(entry["best"]), F(entry["witnessed"])) == (better, F(best), F(past))
    assert result.exit_code == (0 if stated == "1" else 1)
    assert [exact("audit", path, f"--set=k={k}").exit_code for k in (best, past)] == [0, 1]


def constants(path):
    table = json.loads(exact("audit", path, "--precision", "0.01", "--json").stdout)["constants"]
    return {label: (F(entry["best"]), entry["witness_claim"]) for label, entry in table.items()}


def test_audit_leaves_a_lemmas_own_constant_as_stated(write):
    lemma = {"id": "lemma", "variables": ["x"], "given": ["0 <= x <= 1"], "show": "x <= k"}
    user = lemma | {"id": "user", "show": "x/2 <= k", "uses": ["lemma"]}
    path = write(*(claim | {"constants.k": "2"} for claim in (lemma, user)))
    assert constants(path) == {"lemma.k": (1, "lemma"), "user.k": (F(1, 2), "user")}


def test_audit_finds_the_claim_that_limits_a_shared_constant(write):
    claims = [TANGENT | {"id": f"c{i}", "show": f"{i} - x^2 <= k"} for i in (1, 4, 2, 5, 3)]
    path = write(*claims, tail='[[constant]]\nname = "k"\nstated = "8"\nbetter = "smaller"\n')
    assert constants(path) == {"k": (5, "c5")}


def test_audit_needs_a_constant_and_a_positive_precision(write):
    result = exact("audit", write(TANGENT))
    assert result.exit_code == 2 and "constant" in result.stderr
    path = write(TANGENT | {"show": "log(1 + x) <= x + k"}, tail='constants = { k = "1" }\n')
    result = exact("audit", path, "--precision", "0")
    assert result.exit_code == 2 and "--precision" in result.stderr

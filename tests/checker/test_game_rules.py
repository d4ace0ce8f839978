"""Each condition on a game's answer is needed: here is a forgery that breaks it and no other."""

from fractions import Fraction as F

import numpy as np
import oracle
import pytest
from forging import q, verdict, written
from hypothesis import given, settings
from hypothesis import strategies as st

from certificates import Malformed, Rejected, check, dumps, loads
from certificates.games import Bargain, Bimatrix, Maximin, Point, Relaxed
from certificates.lengths import bits, lengths
from certificates.numbers import Vector
from exact import Game, relaxed_policy

MAXIMIN = written(
    "maximin", A=q("2 0 3; 0 1 3"), value="2/3", strategy=q("1/3 2/3"), punishment=q("1/3 2/3 0")
)
FLAT = MAXIMIN | {"A": q("1 1; 1 1"), "value": "1", "strategy": q("1 0"), "punishment": q("1 0")}

# Player 2 alone acts. Player 1 can be held to 0, player 2 can take 3, and the frontier is (0, 3), (4, 2), (5, 0).
ROW = {"A": q("0 4 5 0;"), "B": q("3 2 0 0;"), "maximin": q("0 3"), "advantage": "0", "payoff": q("0 3")}
ROW |= {
    "policy": q("1 0 0 0;"),
    "weights": q("1 4"),
    "strategies": q("1; 1 0 0 0"),
    "punishments": q("1 0 0 0; 1"),
}
# Each player can take 1/2 and be held to it. The frontier runs from (0, 2) through (3/2, 3/2) to (2, 0).
DILEMMA = {"A": q("3/2 0; 2 1/2"), "B": q("3/2 2; 0 1/2"), "maximin": q("1/2 1/2"), "advantage": "1"}
DILEMMA |= {"payoff": q("3/2 3/2"), "policy": q("1 0; 0 0"), "weights": q("1 1")}
DILEMMA |= {"strategies": q("0 1; 0 1"), "punishments": q("0 1; 0 1")}
NULL = DILEMMA | {
    "A": q("1/2 1/2; 1/2 1/2"),
    "B": q("1 1/2; 1/2 1/2"),
    "advantage": "0",
    "payoff": q("1/2 1"),
}
BARGAIN, ONE_SIDED = written("bargain", **DILEMMA), written("bargain", **NULL)
RELAXED = written(
    "relaxed", bargain=ROW, eta="1/8", relaxation="4", payoff=q("2 5/2"), policy=q("1/2 1/2 0 0;")
)
RELAXED |= {"weights": q("1 4")}


def mirrored(d):
    """The same certificate with the players exchanged."""
    new = {
        key: d[key][::-1] for key in {"maximin", "payoff", "weights", "strategies", "punishments"} & d.keys()
    }
    new |= {
        key: list(zip(*d[old])) for key, old in [("A", "B"), ("B", "A"), ("policy", "policy")] if old in d
    }
    return d | new | ({"bargain": mirrored(d["bargain"])} if "bargain" in d else {})


def test_what_an_accepted_answer_establishes():
    bargain = "The {} game has the maximin values {}. "
    bargain += "Its only egalitarian bargaining point is {}, and the policy earns it."
    assert verdict(MAXIMIN) == "accepted: The 2x3 matrix has the maximin value 2/3."
    assert verdict(BARGAIN) == "accepted: " + bargain.format("2x2", "(1/2, 1/2)", "(3/2, 3/2)")
    assert verdict(RELAXED) == (
        f"accepted: {bargain.format('1x4', '(0, 3)', '(0, 3)')} The relaxed policy earns (2, 5/2), "
        "the largest total with both advantages at least z - 4 * 1/8."
    )
    third = {
        "bargain.A": q("0 4/3 5/3 0;"),
        "bargain.B": q("1 2/3 0 0;"),
        "eta": "1/24",
        "payoff": q("2/3 5/6"),
    }
    assert "earns (2/3, 5/6)" in verdict(RELAXED, third | {"bargain.maximin.1": "1", "bargain.payoff.1": "1"})


def test_equal_advantages_need_not_be_anyones_best():
    split = {"A": q("2 0; 0 1"), "B": q("0 1; 1 0"), "maximin": q("2/3 1/2"), "advantage": "1/9"}
    split |= {"payoff": q("7/9 11/18"), "policy": q("7/18 11/18; 0 0"), "weights": q("1 2")}
    split |= {"strategies": q("1/3 2/3; 1/2 1/2"), "punishments": q("1/3 2/3; 1/2 1/2")}
    assert "values (2/3, 1/2). Its only egalitarian bargaining point is (7/9, 11/18)" in verdict(
        BARGAIN, split
    )


@pytest.mark.parametrize(
    ("document", "changes", "reason"),
    [
        (MAXIMIN, {"value": "3/4"}, "holds the strategy below"),
        (MAXIMIN, {"value": "1/2"}, "beats its maximin value"),
        (FLAT, {"strategy": q("1 1")}, "does not sum to 1"),
        (FLAT, {"punishment": q("1/2 0")}, "does not sum to 1"),
        (FLAT, {"strategy": q("2 -1")}, "negative"),
        (FLAT, {"punishment": q("-1 2")}, "negative"),
        (FLAT, {"strategy": q("1")}, ": the maximin strategy has 1 entries, not 2"),
        (FLAT, {"punishment": q("1 0 0")}, ": the punishment has 3 entries, not 2"),
        (FLAT, {"strategy": q("1/15 14/15")}, "accepted"),
        (FLAT, {"strategy": q("1/16 15/16")}, "longer than the bound of 4 bits"),
        (FLAT, {"punishment": q("1/17 16/17")}, "longer than the bound of 4 bits"),
        (FLAT, {"A": q("1/8 1/8; 1/8 1/8"), "value": "1/8", "strategy": q("1/127 126/127")}, "accepted"),
        (FLAT, {"A": q("1;"), "strategy": q("1"), "punishment": q("1")}, "accepted"),
        (FLAT, {"A": []}, "not all rectangles"),
        (FLAT, {"A": q("1 1 1; 1")}, "not all rectangles"),
        (FLAT, {"A": q("1 1; 1 1 1; 1")}, "not all rectangles"),
        (FLAT, {"A": [[]]}, "do not fill a 1x0 matrix"),
    ],
)
def test_maximin(document, changes, reason):
    assert reason in verdict(document, changes)


@pytest.mark.parametrize("side", [dict, mirrored])
@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (ONE_SIDED, "accepted"),
        (BARGAIN | {"maximin": q("1/4 1/2")}, "beats its maximin value"),
        (BARGAIN | {"maximin": q("3/4 3/4"), "advantage": "3/4"}, "holds the strategy below"),
        (BARGAIN | {"advantage": "1/2"}, "not the smaller advantage"),
        (BARGAIN | {"advantage": "2"}, "not the smaller advantage"),
        (ONE_SIDED | {"advantage": "1/2"}, "not the smaller advantage"),
        (ONE_SIDED | {"payoff": q("1/2 2")}, "does not earn"),
        (ONE_SIDED | {"payoff": q("1/2 3/4")}, "does not earn"),
        (BARGAIN | {"policy": q("1 0; 0 1")}, ": the policy does not sum to 1"),
        (BARGAIN | {"policy": q("1 0 0 0;")}, "not all rectangles"),
        (BARGAIN | {"B": q("3/2 2 0 1/2;")}, "not all rectangles"),
        (BARGAIN | {"weights": q("4 1")}, "above the weighted line"),
        (BARGAIN | {"weights": q("1 1 1")}, "do not fit together"),
        # Efficient, but the player who is behind could get more.
        (BARGAIN | {"payoff": q("2 0"), "policy": q("0 0; 1 0"), "weights": q("3 1"), "advantage": "-1/2"},
         "helps player {player},"),
        # These attain z, and are not the benchmark.
        (ONE_SIDED | {"payoff": q("1/2 1/2"), "policy": q("0 1; 0 0")}, "action 0 lies above the weighted line"),
        (ONE_SIDED | {"payoff": q("1/2 1/2"), "policy": q("0 1; 0 0"), "weights": q("1 0")}, "not positive"),
        (ONE_SIDED | {"payoff": q("1/2 1/2"), "policy": q("0 1; 0 0"), "weights": q("1 -1")}, "not positive"),
        (RELAXED, "accepted"),
        (RELAXED | {"eta": "1/9"}, "player {player} below its floor"),
        (RELAXED | {"eta": "1/7"}, "the total rises if player {player} "),
        (RELAXED | {"weights": q("1 1")}, "above the weighted line"),
        (RELAXED | {"bargain": ROW | {"advantage": "1"}}, "not the smaller advantage"),
        (RELAXED | {"eta": "1", "payoff": q("4 2"), "policy": q("0 1 0 0;"), "weights": q("1 1")}, "accepted"),
        (RELAXED | {"eta": "0", "relaxation": "0", "payoff": q("0 3"), "policy": q("1 0 0 0;")}, "accepted"),
        (RELAXED | {"eta": "-1/2", "relaxation": "0", "payoff": q("0 3"), "policy": q("1 0 0 0;")}, "negative"),
        (RELAXED | {"eta": "0", "relaxation": "-1/2", "payoff": q("0 3"), "policy": q("1 0 0 0;")}, "negative"),
    ],
)  # fmt: skip
def test_bargains_and_relaxed_policies(document, reason, side):
    assert reason.format(player=2 if side is dict else 1) in verdict(side(document))


@pytest.mark.parametrize(
    ("eta", "den", "reason"), [("1", 2**9 - 1, "accepted"), ("1", 2**9, "bound of 9 bits")]
)
def test_the_length_of_a_policy(eta, den, reason):
    flat = ROW | {
        "A": q("1 1 1 1;"),
        "B": q("1 1 1 1;"),
        "maximin": q("1 1"),
        "payoff": q("1 1"),
        "weights": q("1 1"),
    }
    assert reason.replace("9", "7") in verdict(written("bargain", **flat), {"policy": [_two_parts(den // 4)]})
    long = {
        "bargain": flat,
        "eta": eta,
        "payoff": q("1 1"),
        "weights": q("1 1"),
        "policy": [_two_parts(2 * den)],
    }
    assert reason.replace("9", "10") in verdict(RELAXED, long)
    assert "accepted" in verdict(RELAXED, long | {"eta": "1/8"})


def _two_parts(den):
    return [f"1/{den}", f"{den - 1}/{den}", "0", "0"]


def test_the_table_of_lengths():
    assert lengths(5, 3, 10, 6) == (25, 35, 62, 72, 73, 79, 89)  # sigma = 2 * 10 + the 5 bits of 4^2
    assert lengths(1, 9, 3) == (2, 5, 9, 12, 13, 13, 16)
    assert lengths(15, 15, 0).strategy == 33


@settings(max_examples=25)
@given(st.integers(1, 4), st.integers(1, 4), st.integers(1, 40), st.randoms(use_true_random=True))
def test_every_output_is_within_its_bound(m, n, size, rng):
    def entry():
        return F(rng.choice([rng.randint(-(2**size), 2**size), 2**size - 1, 1 - 2**size]), 2**size - 1)

    game = Game(*([[entry() for _ in range(n)] for _ in range(m)] for _ in "AB"))
    eta = F(1, rng.randint(1, 1000))
    relaxed = relaxed_policy(game, eta)
    check(loads(dumps(relaxed.certificate)))
    found, (_, _, A, B, den) = relaxed.bargain, game.bimatrix
    bound = lengths(m, n, bits([*A, *B, den]), (4 * eta).denominator.bit_length())
    outputs = [oracle.flat(found.strategies), found.maximin, oracle.flat(found.policy), found.payoff]
    outputs += [[found.advantage], oracle.flat(relaxed.policy), relaxed.payoff]
    for numbers, limit in zip(outputs, bound, strict=True):
        assert max(bits(x.as_integer_ratio()) for x in numbers) <= limit


# A solver hands over records in memory, which can be wrong in ways that no text can.
SURE, POINT = Vector([1], 1), Point(1, [0, 0], [1, 1], [1])
HELD_MAXIMIN = Maximin(1, 1, Vector([0], 1), F(0), SURE, SURE)
HELD_BARGAIN = Bargain(Bimatrix(1, 1, [0], [0], 1), [0, 0], 0, POINT, [SURE, SURE], [SURE, SURE])
HELD_RELAXED = Relaxed(HELD_BARGAIN, F(0), F(4), POINT)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (HELD_MAXIMIN._replace(strategy=Vector([0], 0), value=F(5)), "does not sum to 1"),
        (HELD_MAXIMIN._replace(strategy=Vector([-1], -1)), "does not sum to 1"),
        (HELD_MAXIMIN._replace(rows=0, A=Vector([], 1)), "do not fill"),
        (HELD_MAXIMIN._replace(rows=-1, A=Vector([], 1), columns=0), "do not fill"),
        (HELD_MAXIMIN._replace(rows=-1, columns=-1), "do not fill"),
        (HELD_MAXIMIN._replace(A=Vector([], 1)), "do not fill"),
        (HELD_MAXIMIN._replace(A=Vector([0, 0], 1)), "do not fill"),
        *((HELD_MAXIMIN._replace(A=Vector([0], den)), "denominator is not positive") for den in (0, -1)),
        *((HELD_BARGAIN._replace(game=Bimatrix(1, 1, [0], [0], den)), "is not positive") for den in (0, -1)),
        (HELD_BARGAIN._replace(game=Bimatrix(1, 1, [0], [0, 9], 1)), "do not fill"),
    ],
)
def test_impossible_records(record, reason):
    with pytest.raises(Rejected, match=reason):
        check(record)


def inexact(value, kind):
    """Each copy of a record that has one number in another type."""
    if isinstance(value, int | F):
        yield kind(value)
        return
    for k, part in enumerate(value):
        for other in inexact(part, kind):
            parts = [*value[:k], other, *value[k + 1 :]]
            yield value._make(parts) if hasattr(value, "_make") else parts


@pytest.mark.parametrize("kind", [float, np.int64])
@pytest.mark.parametrize("record", [HELD_MAXIMIN, HELD_BARGAIN, HELD_RELAXED])
def test_only_python_integers_and_fractions(record, kind):
    check(record)
    for changed in inexact(record, kind):
        with pytest.raises(Malformed):
            check(changed)

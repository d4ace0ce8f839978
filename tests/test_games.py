from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import oracle
import pytest
from flint import fmpq, fmpz
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import confirm_bargain, confirm_policy, dot

import certificates
from exact import Game, bargain, maximin, relaxed_policy
from exact.reports.families import HARD, HUGE, TINY, uniform

FAMILIES = {"8 bits": uniform(8), "64 bits": uniform(64), **HARD}
PAYOFFS = [
    st.integers(0, 1),
    st.integers(-3, 3),
    st.fractions(-2, 2, max_denominator=9),
    st.integers(-(2**70), 2**70),
    st.sampled_from([0, 1, 1 + TINY, 1 - TINY, -TINY, HUGE, -HUGE]),
]
ETAS = st.sampled_from([0, Fraction(1, 64), Fraction(1, 7), 3])


def matrices(payoffs, m, n):
    return st.lists(st.lists(payoffs, min_size=n, max_size=n), min_size=m, max_size=m)


@st.composite
def games(draw, side=3, payoffs=PAYOFFS):
    matrix = matrices(draw(st.sampled_from(payoffs)), draw(st.integers(1, side)), draw(st.integers(1, side)))
    return draw(matrix), draw(matrix)


def confirmed_value(A):
    """The value, confirmed from the definition: the strategy earns it, and the punishment holds to it."""
    result = maximin(A)
    assert oracle.is_distribution(result.strategy)
    assert oracle.is_distribution(result.punishment)
    assert min(dot(column, result.strategy) for column in zip(*A)) == result.value
    assert max(dot(row, result.punishment) for row in A) == result.value
    return result.value


def confirm_relaxed(result, A, B, floors, total):
    confirm_policy(result, A, B)
    assert all(payoff >= floor for payoff, floor in zip(result.payoff, floors))
    assert sum(result.payoff) == total


@given(games(side=4))
def test_maximin_agrees_with_the_oracle(game):
    assert confirmed_value(game[0]) == oracle.maximin(game[0])


@settings(max_examples=150)
@given(games())
def test_bargain_agrees_with_the_oracle(game):
    confirm_bargain(bargain(Game(*game)), *game)


@given(games(), ETAS, st.sampled_from([0, 1, Fraction(5, 2), 4]))
def test_relaxed_policy_agrees_with_the_oracle(game, eta, relaxation):
    problem = *game, eta, relaxation
    result = relaxed_policy(Game(*game), eta, relaxation)
    confirm_relaxed(result, *game, oracle.relaxed_floors(*problem), oracle.relaxed_total(*problem))


@given(games(side=2, payoffs=[st.fractions(0, 1, max_denominator=4)]), st.data())
def test_the_relaxed_policy_of_an_estimate_loses_at_most_8_eta(game, data):
    eta, shape = Fraction(1, 64), np.shape(game[0])
    estimate = [(np.array(data.draw(matrices(st.integers(-1, 1), *shape))) * eta + M).tolist() for M in game]
    earned = oracle.payoff(*game, relaxed_policy(Game(*estimate), eta).policy)
    deficit = max(v - w for v, w in zip(bargain(Game(*game)).payoff, earned))
    assert deficit <= oracle.worst_deficit(game, estimate, eta) <= 8 * eta


@given(games(), ETAS)
def test_results_are_fractions_with_certificates_that_survive_json(game, eta):
    value, point, relaxed = maximin(game[0]), bargain(Game(*game)), relaxed_policy(Game(*game), eta)
    vectors = [value.strategy, value.punishment, point.maximin, point.payoff, relaxed.payoff]
    for vector in (*vectors, *point.policy, *relaxed.policy, (value.value, point.advantage)):
        assert type(vector) is tuple
        assert set(map(type, vector)) == {Fraction}
    for result in value, point, relaxed:
        certificates.check(certificates.loads(certificates.dumps(result.certificate)))


def test_the_second_stage_decides_the_null_game_for_either_player():
    half = Fraction(1, 2)
    flat, peak = [[half, half], [half, half]], [[half, half], [half, 1]]
    assert bargain(Game(flat, peak)).payoff == (half, 1)
    assert bargain(Game(peak, flat)).payoff == (1, half)


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("shape", [(8, 8), (14, 11), (30, 30), (3, 120), (120, 3)], ids=str)
def test_medium_maximin(name, shape):
    confirmed_value(FAMILIES[name](Random(0), *shape))


@pytest.mark.parametrize(
    ("name", "n"),
    [
        *((name, 80) for name in ("8 bits", "0/1", "repeated rows", "low rank", "1 + 1e-30 noise")),
        *((name, 50) for name in ("64 bits", "signed Hilbert", "small integers + 1e-30 noise")),
    ],
)
def test_large_maximin(name, n):
    confirmed_value(FAMILIES[name](Random(1), n, n))


@pytest.mark.parametrize("top", [1, 2, 9, 255])
def test_games_around_the_length_at_which_floats_give_the_odds(top):
    rng = Random(top)
    for n in range(9, 50, 4):
        confirmed_value([[rng.randint(-top, top) for _ in range(n + 2)] for _ in range(n)])


@pytest.mark.parametrize("noise", [0, Fraction(1, 10**12)])
def test_an_ill_conditioned_game_among_dominated_actions(noise):
    rng = Random(0)
    core = [[a + rng.randint(-9, 9) * noise for a in row] for row in HARD["signed Hilbert"](rng, 16, 16)]
    A = [[*row, 2, 3] for row in core] + [[-2] * 18] * 3
    rng.shuffle(A)
    assert confirmed_value(A) == confirmed_value(core)


def test_large_games_with_known_values():
    n, rng = 60, Random(0)
    diagonal = [[(i + 1) * (i == j) for j in range(n)] for i in range(n)]
    assert confirmed_value(diagonal) == 1 / sum(Fraction(1, i + 1) for i in range(n))
    M = [[rng.randint(0, 1) for _ in range(n)] for _ in range(n)]
    assert confirmed_value([[M[i][j] - M[j][i] for j in range(n)] for i in range(n)]) == 0
    assert confirmed_value([[7] * n] * n) == 7


@pytest.mark.parametrize("name", FAMILIES)
def test_medium_bargain_and_relaxed_policy(name):
    rng, eta = Random(2), Fraction(1, 64)
    m, n = (10, 12) if "1e400" in name else (30, 33)
    A, B = FAMILIES[name](rng, m, n), FAMILIES[name](rng, m, n)[::-1]
    s = confirmed_value(A), confirmed_value(list(zip(*B)))
    frontier = oracle.undominated(A, B)
    confirm_bargain(bargain(Game(A, B)), A, B, oracle.bargain(*frontier, s))
    floors, total = oracle.relaxed_floors(*frontier, eta, s=s), oracle.relaxed_total(*frontier, eta, s=s)
    confirm_relaxed(relaxed_policy(Game(A, B), eta), A, B, floors, total)


def test_a_large_zero_sum_game_leaves_nothing_to_bargain_over():
    A = uniform(8)(Random(0), 40, 40)
    B, value = [[-a for a in row] for row in A], confirmed_value(A)
    confirm_bargain(bargain(Game(A, B)), A, B, ((value, -value), 0, (value, -value)))


@pytest.mark.parametrize(
    ("number", "meaning"),
    [
        (-3, "-3"),
        (Fraction(2, 3), "2/3"),
        (Decimal("0.1"), "1/10"),
        (Decimal("1E+3"), "1000"),
        (0.1, "1/10"),
        (1e-30, "1e-30"),
        (np.float64(0.1), "1/10"),
        (np.float32(0.1), "1/10"),
        (np.int8(-128), "-128"),
        (np.uint64(2**64 - 1), "18446744073709551615"),
        (fmpq(2, 3), "2/3"),
        (fmpz(5), "5"),
        ("2/3", "2/3"),
        ("0.25", "1/4"),
        ("1e-3", "1/1000"),
    ],
    ids=repr,
)
def test_kinds_of_number(number, meaning):
    assert maximin([[number]]).value == Fraction(meaning)
    assert maximin(np.array([[number]])).value == Fraction(meaning)
    assert bargain(Game([[number]], [[1]])).payoff == (Fraction(meaning), 1)


def test_sympy_numbers_and_matrices():
    sympy = pytest.importorskip("sympy")
    assert maximin(sympy.Matrix([[sympy.Rational(1, 2), 0], [0, 1]])).value == Fraction(1, 3)


def test_fractions_built_from_numpy_integers_do_not_wrap():
    nums, dens = np.random.default_rng(0).integers(1, 2**62, size=(2, 2, 3, 3))
    game = [[list(map(Fraction, p, q)) for p, q in zip(*pair)] for pair in zip(nums, dens)]
    plain = [[list(map(Fraction, p, q)) for p, q in zip(*pair)] for pair in zip(nums.tolist(), dens.tolist())]
    confirm_bargain(bargain(Game(*game)), *plain)
    eta = Fraction(np.int64(2**62 - 1), np.int64(2**62 + 1))
    total = oracle.relaxed_total(*plain, Fraction(2**62 - 1, 2**62 + 1))
    assert sum(relaxed_policy(Game(*game), eta).payoff) == total


@pytest.mark.parametrize(
    "bad", [float("nan"), float("inf"), Decimal("NaN"), "1/0", "two", "", None, 1j, [1]], ids=repr
)
def test_a_bad_payoff_is_refused_with_its_place(bad):
    good, spoilt = [[1, 2], [3, 4]], [[1, 2], [bad, 4]]
    with pytest.raises(ValueError, match=r"A\[1\]\[0\]"):
        maximin(spoilt)
    with pytest.raises(ValueError, match=r"B\[1\]\[0\]"):
        Game(good, spoilt)


@pytest.mark.parametrize(
    ("A", "place"),
    [([], "A"), ([[]], "A"), (3, "A"), ("12", "A"), ([1, 2], r"A\[0\]"), ([[1, 2], [3]], r"A\[1\]")],
)
def test_a_bad_matrix_is_refused_with_its_place(A, place):
    with pytest.raises(ValueError, match=place):
        maximin(A)


def test_matrices_of_two_shapes_are_refused():
    with pytest.raises(ValueError, match=r"1x2.*2x1"):
        Game([[1, 2]], [[1], [2]])


@pytest.mark.parametrize("name", ["eta", "relaxation"])
@pytest.mark.parametrize("bad", [-1, "x", float("nan"), None])
def test_a_bad_tolerance_is_refused_by_name(name, bad):
    with pytest.raises(ValueError, match=name):
        relaxed_policy(Game([[1]], [[1]]), **{"eta": 1, name: bad})

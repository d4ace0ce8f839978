from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from oracle import confirm_bargain

import certificates
from exact import Game, bargain, bargain_many

COMPILED = 10_000  # a batch of this many games takes the compiled path


def confirm(A, B, sample=None):
    """Solve the batch, and hold all its games, or an even sample of them, to the oracle."""
    results = bargain_many(A, B)
    assert len(results) == len(A)
    for i in np.linspace(0, len(A) - 1, sample or len(A), dtype=int).tolist():
        confirm_bargain(results[i], np.asarray(A[i]).tolist(), np.asarray(B[i]).tolist())
    return results


def agrees_with_single_calls(results, A, B, step):
    for i in range(0, len(A), step):
        one, item = bargain(Game(A[i], B[i])), results[i]
        assert (item.maximin, item.advantage, item.payoff) == (one.maximin, one.advantage, one.payoff)


@given(st.data(), st.sampled_from([1, 3, 2**15, 2**31, 2**63 - 1]), st.tuples(*[st.integers(1, 3)] * 3))
def test_agrees_with_the_oracle(data, top, shape):
    confirm(*data.draw(arrays(np.int64, (2, *shape), elements=st.integers(-top, top), fill=st.nothing())))


def test_every_2x2_game_of_zeros_and_ones():
    games = np.array(list(product((0, 1), repeat=8))).reshape(-1, 2, 2, 2)
    confirm(games[:, 0], games[:, 1])


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3), (4, 4)], ids=str)
@pytest.mark.parametrize("top", [1, 16])
def test_compiled_batches(shape, top):
    A, B = np.random.default_rng(0).integers(top + 1, size=(2, COMPILED, *shape))
    agrees_with_single_calls(confirm(A, B, sample=4), A, B, step=50)


@pytest.mark.parametrize(
    ("n", "bits"),
    [*((2, bits) for bits in (6, 8, 10, 12, 16, 21, 32, 62)), (3, 4), (3, 6), (3, 8), (3, 16), (4, 5)],
)
def test_compiled_batches_whose_products_come_near_or_past_int64(n, bits):
    """Payoffs close to both ends of the range make determinants as large as they can be."""
    rng, size = np.random.default_rng(bits), (2, COMPILED, n, n)
    A, B = rng.choice((-1, 1), size) * (2**bits - rng.integers(1, 4, size))
    agrees_with_single_calls(confirm(A, B, sample=3), A, B, step=100)


def test_one_huge_game_among_many_small_ones():
    A, B = np.random.default_rng(0).integers(17, size=(2, COMPILED, 2, 2))
    A[-1], B[-1] = [[2**63 - 1, -(2**63)], [-5, 2**62]], [[-(2**63), 3], [2**63 - 1, -(2**61)]]
    confirm(A, B, sample=10)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int32, np.uint32, np.int64, np.uint64])
@pytest.mark.parametrize("games", [10, COMPILED])
def test_both_ends_of_each_integer_type(dtype, games):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    ends = np.array([low, low + 1, 1, high - 1, high], dtype)
    confirm(*np.random.default_rng(0).choice(ends, (2, games, 2, 2)), sample=10)


@pytest.mark.parametrize("base", [np.int64(2**63 - 17), np.int64(-(2**63)), np.uint64(2**64 - 17)], ids=str)
def test_a_narrow_range_at_the_edge_of_the_type(base):
    confirm(
        *(base + np.random.default_rng(0).integers(17, size=(2, COMPILED, 2, 2), dtype=base.dtype)), sample=10
    )


def test_signed_and_unsigned_together():
    rng = np.random.default_rng(0)
    confirm(rng.integers(-(2**63), 0, (8, 2, 2)), rng.integers(2**63, 2**64, (8, 2, 2), dtype=np.uint64))


@pytest.mark.parametrize("scale", [2**61, 2**64, 10**400], ids=["2^61", "2^64", "1e400"])
def test_python_integers_past_int64(scale):
    high, low = np.random.default_rng(0).integers(-1, 8, size=(2, 2, 5, 2, 3)).astype(object)
    A, B = high * scale + low
    results = confirm(A, B)
    assert [item.payoff for item in bargain_many(A.tolist(), B.tolist())] == [item.payoff for item in results]


def test_views_are_read_as_they_look_and_left_unchanged():
    A = np.random.default_rng(0).integers(17, size=(2 * COMPILED, 2, 2))[::-2]
    A.flags.writeable = False
    confirm(A, A.transpose(0, 2, 1), sample=10)


def test_results_do_not_follow_later_changes_to_the_input():
    A, B = np.random.default_rng(0).integers(17, size=(2, COMPILED, 2, 2))
    first, results = (A[0].tolist(), B[0].tolist()), bargain_many(A, B)
    A[0] = B[0] = 0
    confirm_bargain(results[0], *first)
    certificates.check(results[0].certificate)


def test_an_empty_batch():
    empty = np.zeros((0, 2, 3), dtype=int)
    results = bargain_many(empty, empty)
    assert len(results) == 0
    assert list(results) == []


@pytest.mark.parametrize("games", [5, COMPILED])
def test_a_batch_reads_as_a_sequence_of_results(games):
    results = bargain_many(*np.random.default_rng(0).integers(17, size=(2, games, 2, 2)))
    last = results[-1]
    assert last.payoff == results[games - 1].payoff
    assert [item.payoff for item in results[1:3]] == [results[1].payoff, results[2].payoff]
    numbers = (*last.maximin, last.advantage, *last.payoff, *last.policy[0])
    assert {(type(x), type(x.numerator), type(x.denominator)) for x in numbers} == {(Fraction, int, int)}
    certificates.check(certificates.loads(certificates.dumps(last.certificate)))
    with pytest.raises(IndexError):
        results[games]


GOOD = np.ones((2, 2, 2), dtype=int)


@pytest.mark.parametrize(
    "bad",
    [
        GOOD[0],
        GOOD[:1],
        GOOD[:, :1],
        GOOD / 2,
        GOOD * np.nan,
        GOOD * Fraction(1, 2),
        [[[1, 2], [3]]] * 2,
        None,
    ],
    ids=["one game", "fewer games", "fewer rows", "floats", "nan", "fractions", "ragged", "none"],
)
def test_bad_input_is_refused_by_name(bad):
    with pytest.raises(ValueError, match=r"\bB\b"):
        bargain_many(GOOD, bad)


def test_games_without_actions_are_refused():
    with pytest.raises(ValueError, match=r"\bA\b"):
        bargain_many(GOOD[:, :0], GOOD[:, :0])

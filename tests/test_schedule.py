import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exact.population import schedule


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        ((1, 4, 4), (6, 2, 8, 6)),
        ((6, 4, 4), (6, 6, 4, 6)),  # math.cbrt(216.0) can round up to q = 7
        ((7, 4, 5), (7, 9, 6, 7)),
        ((1, 9, 9), (9, 3, 27, 8)),
        ((1, 4, 40), (10, 10, 40, 10)),
        ((1, 4, 41), (10, 11, 44, 10)),
        ((1, 4, 10**6), (24, 11448, 45792, 24)),
        ((1000, 9, 10**4), (19, 28626, 258, 18)),
        ((10**12, 4, 4), (6, 181712060, 1, 6)),
        ((1, 4, 2**25), (29, 126841, 507364, 29)),  # math.log(x, 2) gives ell = 30
        ((1, 4, 2**49 + 1), (54, 10226753406, 40907013624, 54)),  # math.log2 gives ell = 53
        ((10**16, 4, 1000), (14, 4439520008714, 1, 14)),  # x ** (1/3) gives q - 1
    ],
)
def test_known_schedules(problem, expected):
    s = schedule(*problem)
    assert (s.ell, s.q, s.h, s.b) == expected
    assert schedule(*np.array(problem, np.int64)) == expected


@given(st.integers(1, 10**400), st.integers(4, 10**4), st.integers(0, 10**400))
def test_each_parameter_is_the_least_that_suffices(n, K, spare):
    T = K + spare
    ell, q, h, b = schedule(n, K, T)
    assert 2 ** (ell - 1) < 4 * K * T <= 2**ell
    assert K**2 * (q - 1) ** 3 < n**2 * T**2 * ell <= K**2 * q**3
    assert n * (h - 1) < K * q <= n * h
    assert 2 ** (b - 1) < 16 * T <= 2**b


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ((0, 4, 4), "n must be at least 1"),
        ((1, 3, 4), "K must be at least 4"),
        ((1, 9, 8), "T must be at least 9"),
        ((1, 4, 1e6), "T: expected an integer"),
        ((True, 4, 4), "n: expected an integer"),
    ],
)
def test_bad_input(problem, message):
    with pytest.raises(ValueError, match=message):
        schedule(*problem)

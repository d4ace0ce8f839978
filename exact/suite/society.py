"""Small societies, on which the definitions of the society's symbols are evaluated."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isqrt

from certificates.terms import ZERO, Operand, Term, make, number

Meanings = dict[str, Callable[..., Operand]]

# Each type as (dyads, joint actions).
SOCIETIES = [
    [(1, 4)],
    [(3, 4), (1, 9)],
    [(8, 6), (48, 4), (200, 12)],
    [(2**20, 4), (2**19, 25), (2**18, 6), (2**18, 4)],
]


def _ell(K: int, T: int) -> int:
    return (4 * K * T - 1).bit_length()


def _rate(n: int, K: int, T: int, logarithm: Operand) -> Term:
    return (number(Fraction(K * T**2, n)) * logarithm) ** Fraction(1, 3)


def _capped_rate(n: int, K: int, T: int) -> Term:
    ell = make("ceil", make("log", 4 * K * T) / make("log", 2))
    return make("min", T, number(T) ** Fraction(1, 2) + _rate(n, K, T, ell))


def _placeholder_regret(n: int, K: int, T: int) -> Fraction:
    """A type's minimax regret is unknown. The definition of its weighted sum must hold whatever its values are."""
    return Fraction(K * T + isqrt(T), n + 2 * K)


def _meanings(types: Sequence[tuple[int, int]]) -> Meanings:
    population = sum(n for n, _ in types)

    def weighted(value: Callable[[int, int, int], Operand]) -> Callable[[Fraction, Fraction], Term]:
        return lambda g, T: sum(
            (number(value(n, K, int(T))) * Fraction(n, population) for n, K in types[: int(g)]), ZERO
        )

    def crowding(T: Fraction) -> Term:
        return number(min(Fraction(n, K * _ell(K, int(T))) for n, K in types)) / number(T) ** Fraction(1, 2)

    return {
        "types": lambda: len(types),
        "population": lambda: population,
        "largest": lambda: max(K for _, K in types),
        "dyads": lambda g: types[int(g) - 1][0],
        "size": lambda g: types[int(g) - 1][1],
        "mass": lambda g: Fraction(types[int(g) - 1][0], population),
        "mass_sum": lambda g: Fraction(sum(n for n, _ in types[: int(g)]), population),
        "type_minimax": lambda n, K, T: _placeholder_regret(int(n), int(K), int(T)),
        "regret_sum": weighted(_placeholder_regret),
        "upper_sum": weighted(_capped_rate),
        "learning_sum": weighted(lambda n, K, T: _rate(n, K, T, 1)),
        "crowding": crowding,
    }


def instances() -> Iterator[tuple[Meanings, dict[str, Sequence[int]]]]:
    for types in SOCIETIES:
        yield _meanings(types), {"g": range(len(types) + 2), "T": [4, 9, 25, 64, 1000, 10**6 + 1]}

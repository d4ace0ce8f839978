"""What the symbols of the geometric claims mean in real games, so that their definitions can be tested."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from random import Random
from typing import Any

from certificates import estimates
from certificates.games import dot
from exact.games.game import Game
from exact.games.solvers import bargain
from exact.suite.counterexamples import HALF, fragile, tight, worst_estimates

Meanings = dict[str, Callable[..., Any]]
Instance = tuple[Meanings, dict[str, Sequence[Any]]]
Mixture = tuple[Fraction, ...]
WEIGHTS = [Fraction(0), Fraction(1, 3), Fraction(1)]


def _flat(matrix: Sequence[Sequence[Fraction]]) -> Mixture:
    return tuple(x for row in matrix for x in row)


class Model:
    """Symbols take and give numbers, so each policy or strategy goes by its place in a list."""

    def __init__(self, game: Game, rng: Random) -> None:
        self.shape, self.listed = game.shape, list[Mixture]()
        m, n = game.shape
        policies = [self.put(*(rng.choice([0, 0, 1, 2]) + (a == k) for a in range(m * n))) for k in range(3)]
        strategies = [self.put(*(rng.randint(a == 0, 3) for a in range(max(m, n)))) for _ in range(3)]
        self.meanings: Meanings = {"mix": self.mix, "play": self.play}
        self.describe(game, "")
        policies.append(self.meanings["best"]())
        self.ranges: dict[str, Sequence[Any]] = {"i": (1, 2), "t": WEIGHTS}
        self.ranges |= dict.fromkeys("pq", policies) | dict.fromkeys("xy", strategies)

    def put(self, *weights: Fraction | int) -> int:
        self.listed.append(tuple(Fraction(weight) / sum(weights) for weight in weights))
        return len(self.listed) - 1

    def get(self, place: Fraction) -> Mixture:
        return self.listed[int(place)]

    def strategy(self, i: Fraction, x: Fraction) -> Mixture:
        """A list of weights serves either player: each takes as many as it has actions."""
        weights = self.get(x)[: self.shape[int(i) - 1]]
        return tuple(weight / sum(weights) for weight in weights)

    def pure(self, i: Fraction, action: int) -> int:
        return self.put(*(a == action for a in range(self.shape[int(i) - 1])))

    def mix(self, p: Fraction, q: Fraction, t: Fraction) -> int:
        return self.put(*((1 - t) * a + t * b for a, b in zip(self.get(p), self.get(q))))

    def play(self, i: Fraction, x: Fraction, y: Fraction) -> int:
        own, other = self.strategy(i, x), self.strategy(3 - i, y)
        return self.put(*(a * b for a, b in (product(own, other) if i == 1 else product(other, own))))

    def two_point(self, size: int, a: int, b: int, t: Fraction) -> int:
        """The mixture of a, with probability t, and b."""
        return self.put(*(t * (k == a) + (1 - t) * (k == b) for k in range(size)))

    def describe(self, game: Game, suffix: str) -> None:
        solved, payoffs = bargain(game), (_flat(game.A), _flat(game.B))
        best = self.put(*_flat(solved.policy))

        def w(i: Fraction, p: Any) -> Any:
            return dot(self.get(p), payoffs[int(i) - 1])

        def reply(i: Fraction, x: Fraction) -> int:
            replies = [self.pure(3 - i, a) for a in range(self.shape[2 - int(i)])]
            return min(replies, key=lambda y: w(i, self.play(i, x, Fraction(y))))

        meanings: Meanings = {
            "w": w,
            "reply": cache(reply),
            "z": lambda: solved.advantage,
            "best": lambda: best,
        }
        meanings["s"] = lambda i: solved.maximin[int(i) - 1]
        meanings["safe"] = lambda i: self.put(*solved.strategies[int(i) - 1])
        self.meanings |= {name + suffix: meaning for name, meaning in meanings.items()}


def _estimated(true: Game, seen: Game, eta: Fraction, kappa: Fraction, rng: Random) -> Model:
    model, estimate = Model(true, rng), rng.choice(worst_estimates(true, seen, eta, kappa))
    model.describe(seen, "_hat")
    chosen = model.put(*_flat(estimate.estimated.policy))
    constants = estimates.meanings(estimate) | {"chosen": chosen}
    model.meanings |= {name: lambda x=x: x for name, x in constants.items()}
    return model


def games() -> Iterator[Instance]:
    """All 2x2 games in {0, 1}, the tight games, and seeded larger ones; each with an estimate."""
    rng, eta = Random(0), Fraction(1, 16)
    cases = [(*tight(Fraction(kappa)), Fraction(kappa)) for kappa in (2, 4)]
    tables: list[tuple[int, Sequence[Any]]] = [(2, cells) for cells in product((0, 1), repeat=8)]
    for m, n in [(2, 2), (2, 3), (3, 2), (3, 3)] * 10:
        tables.append((n, [Fraction(rng.randint(0, 8), 8) for _ in range(2 * m * n)]))
    for n, cells in tables:
        moved = [min(1, max(0, x + eta * rng.randint(-1, 1))) for x in cells]
        rows = [[row[k : k + n] for k in range(0, len(row), n)] for row in (cells, moved)]
        true, seen = (Game(both[: len(both) // 2], both[len(both) // 2 :]) for both in rows)
        cases.append((true, seen, eta, Fraction(rng.choice([1, 2, 4]))))
    for case in cases:
        model = _estimated(*case, rng)
        yield model.meanings, model.ranges


def _fragile(eta: Fraction, kappa: Fraction, rng: Random) -> Instance:
    model = _estimated(*fragile(eta), kappa, rng)
    return model.meanings | {
        "fragile": lambda: 1,
        "on_first": lambda p: model.get(p)[0],
        "on_last": lambda p: model.get(p)[3],
        "corners": lambda t: model.two_point(4, 3, 0, t),
        "top": lambda x: model.get(x)[0],
        "coin": lambda t: model.two_point(2, 0, 1, t),
    }, model.ranges


def fragile_games() -> Iterator[Instance]:
    rng = Random(0)
    for size, kappa in product((12, 64, 1000), ("0", "1", "19/10", "4")):
        yield _fragile(Fraction(1, size), Fraction(kappa), rng)


def _hard(m: int, n: int, a0: int, j: int, eps: Fraction, rng: Random) -> Instance:
    def payoffs(bonus: Fraction) -> list[list[Fraction]]:
        return [
            [HALF + bonus * (a == a0) + eps * (a == j) for a in range(r * n, r * n + n)] for r in range(m)
        ]

    model = Model(Game(payoffs(Fraction(0)), payoffs(HALF)), rng)
    # For each player: its actions in a0 and in j, and the rest.
    own = {i + 1: (divmod(a0, n)[i], divmod(j, n)[i]) for i in range(2)}
    rest = {i: [a for a in range(model.shape[i - 1]) if a not in own[i]] for i in own}

    def lean(i: Any, t: Fraction) -> int:
        other = own[i][1] if own[i][0] != own[i][1] else rest[i][0]
        return model.two_point(model.shape[int(i) - 1], own[i][0], other, t)

    return model.meanings | {
        "special": lambda: 1,
        "eps": lambda: eps,
        "actions": lambda i: model.shape[int(i) - 1],
        "shared": lambda i: int(own[i][0] == own[i][1]),
        "on_a0": lambda p: model.get(p)[a0],
        "on_j": lambda p: model.get(p)[j],
        "pair": lambda t: model.two_point(m * n, j, a0, t),
        "part_a0": lambda i, x: model.strategy(i, x)[own[i][0]],
        "part_j": lambda i, x: model.strategy(i, x)[own[i][1]],
        "lean": lean,
        "spare": lambda i: model.pure(i, rest[i][-1]),
    }, model.ranges


def hard_games() -> Iterator[Instance]:
    """Every position of a0 and j in the shapes up to 3x3."""
    rng = Random(0)
    for m, n in product((2, 3), repeat=2):
        for a0, j in permutations(range(m * n), 2):
            yield _hard(m, n, a0, j, rng.choice([Fraction(0), Fraction(1, 16), Fraction(1, 3)]), rng)

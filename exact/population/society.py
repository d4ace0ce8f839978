"""A society: N dyads of several types, each with a game and reward laws; and its file."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from certificates.numbers import write
from exact.files import check_keys, label, located, suggestion
from exact.games.game import Game, by_row
from exact.games.reading import read_game
from exact.numbers import entries, rational, table, whole

MAX_DYADS, MAX_PLAYS, MAX_ACTIONS = 10**7, 10**18, 10**4
HALF = Fraction(1, 2)
FAMILIES = "null", "alternative", "noise"
LAWS = "independent", "complementary"
FORMS = {"family": ("shape", "eps"), "outcomes": (), "game": ("law",), "A": ("B", "law")}

Law = dict[tuple[Fraction, Fraction], Fraction]  # from a pair of rewards to its probability


class Type(NamedTuple):
    name: str
    mass: Fraction
    n: int
    game: Game
    laws: list[Law]  # for each joint action, row by row


class Society(NamedTuple):
    N: int
    T: int
    types: list[Type]


def _bernoulli(game: Game, name: Any) -> list[Law]:
    if not isinstance(name, str) or name.strip().lower() not in LAWS:
        raise ValueError(f"unknown law {name!r:.40}; {suggestion(str(name), LAWS)}; or give 'outcomes'")
    laws, complementary = [], name.strip().lower() == "complementary"
    for (i, j), (a, b) in zip(product(*map(range, game.shape)), zip(sum(game.A, ()), sum(game.B, ()))):
        if not (0 <= a <= 1 and 0 <= b <= 1):
            raise ValueError(f"a mean reward at [{i}][{j}] is outside [0, 1]")
        if complementary and a + b != 1:
            raise ValueError(f"the complementary law needs A + B = 1, which fails at [{i}][{j}]")
        one, zero = Fraction(1), Fraction(0)
        coins = product([(one, a), (zero, 1 - a)], [(one, b), (zero, 1 - b)])
        laws.append(
            {(one, zero): a, (zero, one): b} if complementary else {(x, y): p * q for (x, p), (y, q) in coins}
        )
    return laws


def _finite(outcomes: Any) -> tuple[Game, list[Law]]:
    _, n, cells = table(outcomes, "outcomes")
    laws: list[Law] = []
    for a, cell in enumerate(cells):
        laws.append(law := Law())
        for k, outcome in enumerate(entries(cell, place := f"outcomes[{a // n}][{a % n}]")):
            numbers = [rational(x, f"{place}[{k}]") for x in entries(outcome, f"{place}[{k}]")]
            if len(numbers) != 3 or not all(0 <= x <= 1 for x in numbers):
                raise ValueError(f"{place}[{k}]: expected [probability, reward 1, reward 2], each in [0, 1]")
            law[numbers[1], numbers[2]] = law.get((numbers[1], numbers[2]), 0) + numbers[0]
        if sum(law.values()) != 1:
            raise ValueError(f"{place}: the probabilities sum to {write(sum(law.values())):.40}, not 1")
    means = (tuple(sum(p * pair[i] for pair, p in law.items()) for law in laws) for i in range(2))
    return Game(*(by_row(cells, n) for cells in means)), laws


def _family(entry: Mapping[str, Any], n: int, T: int) -> tuple[Game, list[Law]]:
    """The hard games have their special actions in the first cell and the last."""
    if (name := str(entry["family"]).strip().lower()) not in FAMILIES:
        raise ValueError(f"unknown family {name!r:.40}; {suggestion(name, FAMILIES)}")
    sides = [whole(side, "shape", 1, 100) for side in entries(entry.get("shape", (2, 2)), "shape")]
    if len(sides) != 2 or ("eps" in entry and name != "alternative"):
        raise ValueError("a family takes shape = [rows, columns], and only the alternative takes eps")
    A, B = ([HALF] * (K := sides[0] * sides[1]) for _ in "AB")
    B[0] = HALF if name == "noise" else Fraction(1)
    if name == "alternative":
        A[-1] = B[-1] = HALF + rational(entry.get("eps", f"{((K - 1) / (n * T)) ** (1 / 3) / 16:.3g}"), "eps")
    game = Game(by_row(tuple(A), sides[1]), by_row(tuple(B), sides[1]))
    return game, _bernoulli(game, "complementary" if name == "noise" else "independent")


def _mass(entry: Any, N: int) -> Fraction:
    check_keys(entry, ["mass"], ["name", *FORMS, "shape", "eps", "B", "law"])
    mass = rational(entry["mass"], "mass")
    if mass <= 0 or (mass * N).denominator != 1:
        raise ValueError(f"N times the mass is {write(mass * N):.40}, not a positive whole number of dyads")
    return mass


def _type(entry: Any, place: int, mass: Fraction, n: int, T: int, folder: Path) -> Type:
    if len(keys := [key for key in FORMS if key in entry]) != 1:
        raise ValueError("give exactly one of: A and B, game, family, outcomes")
    check_keys(entry, ["mass", *keys, *["B"] * ("A" in keys)], ["name", *FORMS[keys[0]]])
    if "family" in entry or "outcomes" in entry:
        game, laws = _family(entry, n, T) if "family" in entry else _finite(entry["outcomes"])
    else:
        source = entry.get("game", entry)
        if isinstance(source, Mapping) and source is not entry:
            check_keys(source, ["A", "B"])
        game = (
            Game(source["A"], source["B"]) if isinstance(source, Mapping) else read_game(folder / str(source))
        )
        laws = []
    if min(game.shape) < 2:
        raise ValueError(f"player {game.shape.index(1) + 1} has only one action, and needs at least two")
    if (K := game.shape[0] * game.shape[1]) > min(T, MAX_ACTIONS):
        raise ValueError(
            f"T = {T} is below the {K} joint actions" if K > T else "over 10,000 joint actions, the limit"
        )
    laws = laws or _bernoulli(game, entry.get("law", "independent"))
    name = "" if entry.get("name") is None else label(entry["name"], "name")
    name = name or entry.get("family", f"type {place}")
    return Type(name, mass, n, game, [{pair: p for pair, p in law.items() if p} for law in laws])


def society(document: Mapping[str, Any], folder: Path = Path()) -> Society:
    """From the keys of a society file. Game files are looked for in `folder`."""
    check_keys(document, ["N", "T", "types"])
    N = whole(document["N"], "N", 1, MAX_DYADS)
    T = whole(document["T"], "T", 1, MAX_PLAYS // N)
    listed, masses, types = entries(document["types"], "types"), [], []
    for place, entry in enumerate(listed, 1):  # before the games, which can be slow to build
        with located(f"type {place}"):
            masses.append(_mass(entry, N))
    if (total := sum(masses)) != 1:
        raise ValueError(f"the masses sum to {write(total):.40}, not 1")
    for place, (entry, mass) in enumerate(zip(listed, masses), 1):
        with located(f"type {place}"):
            types.append(_type(entry, place, mass, int(mass * N), T, folder))
    return Society(N, T, types)

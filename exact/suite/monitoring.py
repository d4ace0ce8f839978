"""The claims about the monitoring game that are checked on its matrices, for a range of F."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING

from exact.suite.claims import Claim, Finding

if TYPE_CHECKING:
    from exact.monitoring import Classification

SIZES = range(2, 17)
SCALES = Fraction(1, 1000), Fraction(1, 5), Fraction(9, 34), Fraction(1, 2)  # values of (F - 1)*D

Masses = list[Fraction]


def _game(F: int, outcomes: int | None = None) -> tuple[list[list[int]], list[list[int]]]:
    from exact.monitoring import lower_bound_game

    return lower_bound_game(F, outcomes)


@cache
def _classified(F: int, outcomes: int | None = None) -> "Classification":
    from exact.monitoring import classify

    return classify(*_game(F, outcomes))


def _environments(F: int) -> Iterator[tuple[Fraction, Masses, Masses]]:
    """D, u and u' at each scale. They are built outcome by outcome, not from the closed forms."""
    E = 2 * F - 2
    for scale in SCALES:
        D = scale / (F - 1)
        p = Fraction(1, 2) - (E - 2) * D / 2
        u = [p + D, *(2 * D * (i % 2) for i in range(2, E)), p - D]
        yield D, u, [mass + 2 * (-1) ** i * D for i, mass in enumerate(u, 1)]


def _law(symbols: Sequence[int], masses: Masses) -> Masses:
    """The probabilities of an action's symbols, in increasing order of the symbol."""
    law: dict[int, Fraction] = defaultdict(Fraction)
    for symbol, mass in zip(symbols, masses, strict=True):
        law[symbol] += mass
    return [law[symbol] for symbol in sorted(law)]


def _closed_forms(F: int) -> bool:
    loss, feedback = _game(F)

    def gap(masses: Masses) -> Fraction:
        return sum(((x - y) * mass for x, y, mass in zip(*loss, masses, strict=True)), Fraction())

    def match(D: Fraction, u: Masses, mirror: Masses) -> bool:
        p = Fraction(1, 2) - (F - 2) * D
        signal = [p + D, *[2 * D] * (F - 2), p - D]
        return (
            all(min(masses) >= 0 and sum(masses) == 1 for masses in (u, mirror))
            and gap(u) == 2 * D * (F - 1) == -gap(mirror)
            and _law(feedback[0], u) == signal == _law(feedback[0], mirror)[::-1]
        )

    return all(match(*case) for case in _environments(F))


def _blind(action: int, F: int) -> bool:
    symbols = _game(F)[1][action]
    return all(_law(symbols, u) == _law(symbols, mirror) for _, u, mirror in _environments(F))


def _observable(F: int) -> bool:
    game = _classified(F)
    return (
        game.observable(0, 1, [0, 1]) and game.answer.point_locally_observable and game.answer.kind == "easy"
    )


def _needs_both(F: int) -> bool:
    return not any(_classified(F).observable(0, 1, [action]) for action in (0, 1))


def _least_norm(F: int) -> bool:
    return _classified(F).answer.V_loc == F - 1


def _chain_norm(F: int) -> bool:
    symbols = max(len(set(row)) for row in _game(F, 2 * F - 1)[1])
    return symbols == F and _classified(F, 2 * F - 1).answer.V_loc == F - Fraction(1, 2)


def _each(holds: Callable[[int], bool], sizes: range, detail: str) -> Finding:
    for F in sizes:
        if not holds(F):
            return Finding("refuted", f"the game with F = {F}", witness={"F": F})
    return Finding("checked", f"F = {sizes[0]} to {sizes[-1]}{detail}")


def _claim(
    name: str,
    statement: str,
    holds: Callable[[int], bool],
    sizes: range = SIZES,
    detail: str = "",
    control: bool = False,
) -> Claim:
    examine = partial(_each, holds, sizes, detail)
    return Claim(name, statement, examine, control, "Partial monitoring, game by game")


_AT_SCALES = f", (F - 1) D = {', '.join(map(str, SCALES))}"

CLAIMS = [
    _claim(
        "monitoring-closed-forms",
        "The environments u and u' are distributions with the loss gaps 2D(F - 1) and -2D(F - 1). Action 1's "
        "signal has the law (p + D, 2D, ..., 2D, p - D) under u, and its reversal under u'.",
        _closed_forms,
        detail=_AT_SCALES,
    ),
    _claim(
        "monitoring-blind",
        "Action 2's signal has the same law under u and u'.",
        partial(_blind, 1),
        detail=_AT_SCALES,
    ),
    _claim(
        "control-first-action-blind",
        "Action 1's signal has the same law under u and u'.",
        partial(_blind, 0),
        control=True,
    ),
    _claim(
        "monitoring-observable",
        "The two actions' signals determine their loss difference: the game is point-locally observable, and easy.",
        _observable,
    ),
    _claim(
        "monitoring-needs-both",
        "From F = 3, neither action's signal alone determines the loss difference.",
        _needs_both,
        SIZES[1:],
    ),
    _claim(
        "control-two-symbols",
        "Neither action's signal alone determines the loss difference at F = 2 either.",
        _needs_both,
        SIZES[:1],
        control=True,
    ),
    _claim(
        "monitoring-norm", "The least sup-norm of an estimator of the loss difference is F - 1.", _least_norm
    ),
    _claim(
        "monitoring-chain-norm",
        "With 2F - 1 outcomes the game still has F symbols, and the least sup-norm is F - 1/2.",
        _chain_norm,
    ),
]

"""Partial-monitoring games as users give them."""

from numbers import Real
from typing import Any
from unicodedata import normalize

from certificates.monitoring import MonitoringGame
from certificates.numbers import write
from certificates.stated import matrix
from exact.files import Numeral
from exact.numbers import rational, rationals, table

MAX_ACTIONS, MAX_OUTCOMES = 500, 2000


def _symbol(label: Any, place: str) -> str:
    """A number is one symbol however it is written: 1 and 1.0 must not seem to tell outcomes apart."""
    if isinstance(label, Numeral | Real) and not isinstance(label, bool):
        return write(rational(label, place))
    if isinstance(label, list | dict):
        raise ValueError(f"{place}: a symbol is a number or text, not a list or table")
    return normalize("NFC", str(label))  # an accent can be saved in two ways that look the same


def parse(loss: Any, feedback: Any) -> MonitoringGame:
    """Both matrices are indexed [action][outcome]."""
    K, E, losses = table(loss, "loss")
    rows, columns, labels = table(feedback, "feedback")
    if (rows, columns) != (K, E):
        raise ValueError(
            f"loss is {K}x{E} but feedback is {rows}x{columns}; both are indexed [action][outcome]"
        )
    if K > MAX_ACTIONS or E > MAX_OUTCOMES:
        raise ValueError(f"the game is past the limit of {MAX_ACTIONS} actions and {MAX_OUTCOMES:,} outcomes")
    symbols = [_symbol(label, f"feedback[{i // E}][{i % E}]") for i, label in enumerate(labels)]
    numbers = rationals(losses, lambda i: f"loss[{i // E}][{i % E}]")
    return MonitoringGame(matrix(*numbers, E), [symbols[i : i + E] for i in range(0, K * E, E)])


def lower_bound_game(F: int, outcomes: int | None = None) -> tuple[list[list[int]], list[list[int]]]:
    """Two actions whose symbols pool neighbouring outcomes in a chain; by default 2F - 2 outcomes."""
    chain = range(outcomes or 2 * F - 2)
    loss = [[1 - i % 2 for i in chain], [i % 2 for i in chain]]
    return loss, [[(i + 1) // 2 + 1 for i in chain], [i // 2 + 1 for i in chain]]

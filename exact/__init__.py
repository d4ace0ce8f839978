"""Exact solvers for games and linear programs. `certificates` checks every answer before it returns."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exact.games.game import Game
    from exact.games.many import bargain_many
    from exact.games.reading import read_game
    from exact.games.solvers import bargain, maximin, relaxed_policy
    from exact.lp.linprog import linprog
    from exact.prover.calls import prove

__all__ = ["Game", "bargain", "bargain_many", "linprog", "maximin", "prove", "read_game", "relaxed_policy"]

# Loaded on first use: NumPy takes longer to load than a small game takes to solve, and the command must
# have Ctrl-C in hand before anything slow is loaded.
_LAZY = {
    "Game": "exact.games.game",
    "bargain_many": "exact.games.many",
    "read_game": "exact.games.reading",
    **dict.fromkeys(["bargain", "maximin", "relaxed_policy"], "exact.games.solvers"),
    "linprog": "exact.lp.linprog",
    "prove": "exact.prover.calls",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'exact' has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(_LAZY[name]), name))

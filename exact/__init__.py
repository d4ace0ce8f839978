"""Exact solvers for games and linear programs. `certificates` checks every answer before it returns."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exact.games.game import Game
from exact.games.reading import read_game
from exact.games.solvers import bargain, maximin, relaxed_policy
from exact.lp.linprog import linprog

if TYPE_CHECKING:
    from exact.games.many import bargain_many
    from exact.prover.calls import prove

__all__ = ["Game", "bargain", "bargain_many", "linprog", "maximin", "prove", "read_game", "relaxed_policy"]

# These bring in NumPy, which takes longer to load than a small game takes to solve.
_LAZY = {"bargain_many": "exact.games.many", "prove": "exact.prover.calls"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'exact' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)

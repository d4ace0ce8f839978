"""Run an integer kernel over a batch: compiled on int64 where that is safe and pays, else as Python."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from types import FunctionType
from typing import Any

import numpy as np

from certificates.lanes import Array

# Loading Numba takes as long as interpreting a few thousand games, so a process does that many first.
WARM_UP = 4096
_games_seen = 0
_COMPILING = Lock()  # a Dask worker may run several threads


def _callees(function: Any) -> set[Any]:
    named = [function.__globals__.get(name) for name in function.__code__.co_names]
    return {function}.union(*(_callees(f) for f in named if isinstance(f, FunctionType)))


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(_nrt=False)(function)


@cache
def compile_kernel(kernel: Callable[..., None]) -> Any:
    import numba
    from platformdirs import user_cache_path

    functions = _callees(kernel)
    for function in functions:
        _register(function)
    # Numba's cache would write into the install, and would miss a change in a callee's file.
    sources = b"".join(
        Path(file).read_bytes() for file in sorted({f.__code__.co_filename for f in functions})
    )
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(user_cache_path("exact-games") / hashlib.sha256(sources).hexdigest()[:16])
    try:
        # The kernels allocate nothing, so they need no reference counts (_nrt).
        return numba.njit(cache=True, _nrt=False)(kernel)
    finally:
        numba.config.CACHE_DIR = usual


def magnitude(*tables: Array) -> int:
    return max(1, *(max(int(table.max()), -int(table.min())) for table in tables))


def run(kernel: Callable[..., None], reach: int, width: int, *arguments: Array | int) -> Array:
    """Call kernel(*arguments, out), where out has `width` zeros for each row of the first argument.

    `reach` bounds every integer that the kernel reads or forms.
    """
    global _games_seen
    games = len(np.asarray(arguments[0]))
    _games_seen += games
    if reach < 2**63 and _games_seen >= 3 * WARM_UP:  # a bargain takes three runs
        out = np.zeros((games, width), np.int64)
        with _COMPILING:
            compiled = compile_kernel(kernel)
        compiled(*(a if isinstance(a, int) else np.array(a, np.int64, order="C") for a in arguments), out)
        return out
    rows = [[0] * width for _ in range(games)]
    kernel(*(a if isinstance(a, int) else a.tolist() for a in arguments), rows)
    try:
        return np.array(rows, np.int64)
    except OverflowError:
        return np.array(rows, object)

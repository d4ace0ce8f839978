"""Contracts with 200 actions and 3 parameters: our time as the outcomes grow, and the programs alone through PPL.

PPL gets a program for each action's cell, each pair of full cells, and the best contract of each of those.
"""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

import inputs
import ppl

from certificates.contracts import Rules
from exact.contracts import best_contract
from exact.contracts.solver import search
from exact.reports.timing import pin, timed

K, D = 200, 3


def program(rules: Rules, members: Sequence[int], margin: bool) -> Any:
    """The largest margin of the other constraints, or else the least utility of the agent."""
    problem = ppl.MIP_Problem(D + 2)
    for k, form in enumerate(rules.forms):
        equal = k - rules.first in members
        row = ppl.Linear_Expression([*form[:-1], -(margin and not equal)], form[-1])
        problem.add_constraint(row == 0 if equal else row >= 0)
    problem.set_objective_function(ppl.Variable(D + 1) + 0 if margin else -ppl.Variable(D))
    return problem.optimal_value() if problem.is_satisfiable() else -1


def programs(rules: Rules, pairs: int) -> tuple[float, int]:
    """PPL's time and its number of full cells. Only so many pairs are solved, so the time is a lower bound."""
    full, cells = timed(lambda: [i for i in range(K) if program(rules, [i], True) > 0])
    peaks = timed(lambda: [program(rules, [i], False) for i in full]).seconds
    walls = timed(
        lambda: [program(rules, pair, True) for pair in list(combinations(full, 2))[:pairs]]
    ).seconds
    return cells + peaks + walls, len(full)


def main() -> None:
    pin()
    print(
        "| outcomes | full cells | solved and checked | our programs | PPL's | ratio |\n|--:|--:|--:|--:|--:|--:|"
    )
    for m in 2500, 5000, 10_000:
        solution, whole = timed(partial(best_contract, inputs.contract(m, K, D)))
        ours = timed(partial(search, solution.rules)).seconds
        theirs, full = programs(solution.rules, 1000)
        if full != solution.answer.K_full:
            raise SystemExit("PPL finds other cells")
        print(
            f"| {m:,} | {full} | {whole:.1f} s | {ours:.1f} s | over {theirs:.1f} s | over {theirs / ours:.0f}x |",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""A game with 30 actions and 10 outcomes: classified and checked by us, against its linear programs alone in PPL.

PPL gets one program for each action and each pair of Pareto actions (the largest margin on their common face),
and one for each pair of weak neighbours (the estimator of least norm). Its time includes stating them.
"""

from collections.abc import Sequence
from itertools import combinations
from random import Random

import ppl

from exact.monitoring import classify
from exact.reports.timing import pin, timed

K, E = 30, 10


def margin(loss: list[list[int]], members: Sequence[int]) -> bool:
    program, t = ppl.MIP_Problem(E + 1), ppl.Variable(E)
    for i in range(E):
        program.add_constraint(ppl.Variable(i) >= 0)
    program.add_constraint(ppl.Linear_Expression([1] * E, -1) == 0)
    for c, row in enumerate(loss):
        gap = ppl.Linear_Expression([x - y for x, y in zip(row, loss[members[0]])] + [-(c not in members)], 0)
        program.add_constraint(gap == 0 if c in members else gap >= 0)
    program.set_objective_function(t + 0)
    return bool(program.is_satisfiable() and program.optimal_value() >= 0)


def norm(loss: list[list[int]], feedback: list[list[int]], a: int, b: int) -> None:
    signals = [(c, symbol) for c in (a, b) for symbol in set(feedback[c])]
    v, t = {signal: ppl.Variable(k) for k, signal in enumerate(signals)}, ppl.Variable(len(signals))
    program = ppl.MIP_Problem(len(signals) + 1)
    for i in range(E):
        program.add_constraint(v[a, feedback[a][i]] + v[b, feedback[b][i]] == loss[a][i] - loss[b][i])
    for x in v.values():
        program.add_constraint(x <= t)
        program.add_constraint(-x <= t)
    program.set_objective_function(-t)
    if program.is_satisfiable():
        program.optimal_value()


def programs(loss: list[list[int]], feedback: list[list[int]]) -> list[tuple[int, int]]:
    weak = [
        pair for pair in combinations([a for a in range(K) if margin(loss, [a])], 2) if margin(loss, pair)
    ]
    for pair in weak:
        norm(loss, feedback, *pair)
    return weak


def main() -> None:
    pin()
    rng = Random(0)
    print("| losses | symbols | our time | PPL | ratio |\n|---|--:|--:|--:|--:|")
    for top, symbols in (255, 3), (255, 10), (2**32 - 1, 3), (10, 3), (1, 3):
        loss = [[rng.randint(0, top) for _ in range(E)] for _ in range(K)]
        feedback = [[rng.randrange(symbols) for _ in range(E)] for _ in range(K)]
        classify(loss, feedback)
        result, ours = timed(lambda: classify(loss, feedback))  # noqa: B023
        weak, theirs = timed(lambda: programs(loss, feedback))  # noqa: B023
        if not set(result.answer.weak_neighbours) <= set(weak):
            raise SystemExit("PPL finds other weak neighbours")
        print(f"| 0 to {top:,} | {symbols} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    main()

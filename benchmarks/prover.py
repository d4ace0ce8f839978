"""How many of a file's inequalities are decided within the default time limit: by us, and by z3 if installed.

z3 has no exp or log. It gets them as powers of its constant e, which is the most that it offers.
"""

import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

from certificates.statements import instance
from certificates.terms import ARITHMETIC, Fact, Term, parts
from exact.prover.calls import SECONDS
from exact.prover.claims import Claim, load
from exact.prover.deciding import decide
from exact.reports.timing import within


def ours(claim: Claim) -> str:
    return decide(claim, SECONDS).status


def _z3(claim: Claim) -> str:
    import z3

    own, solver, known = instance(claim.statement), z3.Solver(), dict[Term, Any]()
    [euler] = z3.parse_smt2_string("(assert (> euler 0))")
    for t in parts(*(fact.term for fact in own.given + own.show)):
        args, new = [known[arg] for arg in t.args], z3.FreshReal()
        if t.op == "num":
            new = z3.RealVal(str(t.value))
        elif t.op == "var" and t.value in claim.statement.integers:
            new = z3.ToReal(z3.FreshInt())
        elif t.op in ARITHMETIC:
            new = ARITHMETIC[t.op](*args)
        elif t.op == "^":
            k = t.args[1].value
            if k.q > 1:
                solver.add(new >= 0, z3.Product([new] * int(k.q)) == args[0])
            power = z3.Product([new if k.q > 1 else args[0]] * abs(int(k.p)))
            new = power if k > 0 else 1 / power
        elif t.op in ("min", "max"):
            new = z3.If((args[0] <= args[1]) == (t.op == "min"), *args)
        elif t.op == "ceil":
            new = -z3.ToReal(z3.ToInt(-args[0]))
        elif t.op == "exp":
            new = euler.arg(0) ** args[0]
        elif t.op == "log":
            solver.add(euler.arg(0) ** new == args[0])
        elif t.op == "pi":
            new = z3.parse_smt2_string("(assert (> pi 0))")[0].arg(0)
        known[t] = new

    def holds(fact: Fact) -> Any:
        x = known[fact.term]
        return z3.Or([{-1: x < 0, 0: x == 0, 1: x > 0}[s] for s in fact.signs])

    solver.add(*map(holds, own.given), z3.Not(z3.And(*map(holds, own.show))))
    solver.set(timeout=1000 * SECONDS)
    return {"unsat": "proved", "sat": "refuted"}.get(str(solver.check()), "undecided")


def theirs(claim: Claim) -> str:
    try:
        return within(SECONDS + 1, lambda: _z3(claim))
    except TimeoutError:
        return "undecided"


def main() -> None:
    provers: dict[str, Callable[[Claim], str]] = {"exact prove": ours} | (
        {"z3": theirs} if find_spec("z3") else {}
    )
    print("| set | prover | claims | false | decided | wrong | median time |\n|---|---|--:|--:|--:|--:|--:|")
    for path in map(Path, sys.argv[1:]):
        claims = list(load([path]).claims.values())
        for name, prover in provers.items():
            right, wrong, times = 0, 0, []
            for claim in claims:
                start, status = time.perf_counter(), prover(claim)
                times.append(time.perf_counter() - start)
                print(f"{name}: {claim.id}: {status}, {times[-1]:.1f} s", file=sys.stderr)
                expected = "refuted" if claim.expect_refuted else "proved"
                right, wrong = right + (status == expected), wrong + (status not in (expected, "undecided"))
            false, share = (
                sum(claim.expect_refuted for claim in claims),
                f"{right} ({right / len(claims):.0%})",
            )
            print(
                f"| {path.stem} | {name} | {len(claims)} | {false} | {share} | {wrong} | {median(times):.2f} s |"
            )


if __name__ == "__main__":
    main()

"""One linear program through each of the other exact solvers. Each function returns the maximum."""

import re
import subprocess
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from flint import fmpq_mat

from certificates.numbers import read, write


class Program(NamedTuple):
    """Maximise c.x subject to rows.x <= b and x >= 0. With b >= 0, no solver needs a first phase."""

    c: Sequence[int]
    rows: Sequence[Sequence[int]]
    b: Sequence[int]
    free: bool = False  # x[0] may be negative, and the last row is an equation; for PPL and cddlib only


@cache
def _ppl_signs(first: int, count: int) -> Any:
    import ppl

    signs = ppl.Constraint_System()
    for j in range(first, count):
        signs.insert(ppl.Variable(j) >= 0)
    return signs


def ppl(program: Program) -> Fraction:
    import ppl

    c, rows, b, free = program
    problem = ppl.MIP_Problem(len(c), _ppl_signs(int(free), len(c)), ppl.Linear_Expression(c, 0))
    for row, side in zip(rows, b[:-1] if free else b):
        problem.add_constraint(ppl.Linear_Expression(row, 0) <= side)
    if free:
        problem.add_constraint(ppl.Linear_Expression(rows[-1], 0) == b[-1])
    value = problem.optimal_value()
    return Fraction(int(value.numerator), int(value.denominator))


@cache
def _cddlib_signs(first: int, count: int) -> list[list[int]]:
    return [[0, *(int(i == j) for j in range(count))] for i in range(first, count)]


def cddlib(program: Program) -> Fraction:
    import cdd.gmp

    c, rows, b, free = program
    if free:
        primal = [[side, *(-a for a in row)] for row, side in zip(rows, b)]
        array = [*primal, *_cddlib_signs(1, len(c)), [-b[-1], *rows[-1]], [0, *c]]
    else:
        # cddlib likes few variables, and its method, the dual simplex, starts feasible on the dual.
        dual = [[-cost, *column] for cost, column in zip(c, zip(*rows))]
        array = [*dual, *_cddlib_signs(0, len(b)), [0, *b]]
    problem = cdd.gmp.linprog_from_array(array, cdd.LPObjType.MAX if free else cdd.LPObjType.MIN)
    cdd.gmp.linprog_solve(problem)
    return Fraction(problem.obj_value)


def _run(command: Sequence[str], name: str, text: str, limit: float) -> str:
    """Run a program on a file in a scratch folder. Returns all that it printed, and wrote to `answer`."""
    with TemporaryDirectory() as folder:
        Path(folder, name).write_text(text)
        answer = Path(folder, "answer")
        answer.touch()
        try:
            done = subprocess.run([*command, name], cwd=folder, capture_output=True, text=True, timeout=limit)
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        return done.stderr + done.stdout + answer.read_text()


def _find(pattern: str, output: str) -> str:
    if match := re.search(pattern, output, re.DOTALL):
        return match[1]
    raise ChildProcessError("it found no optimum")


def _lp_file(program: Program) -> str:
    """Each row is scaled into [-1, 1], for these solvers begin in floating point."""

    def terms(row: Sequence[int], unit: int) -> str:
        # One term a line, since lines have a limited length.
        over = write(unit)
        return "".join(f" {'-+'[a > 0]} {write(abs(a))}/{over} x{j}\n" for j, a in enumerate(row) if a)

    c, rows, b, _ = program
    lines = ["Maximize", f" value:{terms(c, 1) or ' 0 x0'}", "Subject To"]
    for i, (row, side) in enumerate(zip(rows, b)):
        if unit := max(map(abs, row)):
            lines.append(f" row{i}:{terms(row, unit)} <= {write(Fraction(side, unit))}")
    return "\n".join([*lines, "End\n"])


def lrs(path: str, limit: float, program: Program) -> Fraction:
    c, rows, b, _ = program
    lines = ["game", "H-representation", "nonnegative", "begin", f"{len(b)} {len(c) + 1} rational"]
    lines += [" ".join(map(write, [side, *(-a for a in row)])) for row, side in zip(rows, b)]
    lines += ["end", "maximize 0 " + " ".join(map(write, c)), "lponly\n"]
    return read(_find(r".*\*Obj= *(\S+)", _run([path], "game.ine", "\n".join(lines), limit)))


def qsopt_ex(path: str, limit: float, program: Program) -> Fraction:
    """Its solution file cuts numbers off at about 4,000 characters, so we take the value from its basis."""
    c, rows, b, _ = program
    output = _run([path, "-L", "-b", "answer"], "game.lp", _lp_file(program), limit)
    pairs = re.findall(r"X[LU] x(\d+) row(\d+)", _find(r"Problem Solved Exactly(.*)", output))
    basic, tight = [int(j) for j, _ in pairs], [int(i) for _, i in pairs]
    k = len(pairs)
    system = fmpq_mat(k, k, [rows[i][j] for i in tight for j in basic])
    x = system.solve(fmpq_mat(k, 1, [b[i] for i in tight]))
    return read(str((fmpq_mat(1, k, [c[j] for j in basic]) * x)[0, 0]))


def soplex(path: str, limit: float, program: Program) -> Fraction:
    # With its default tolerances instead of -f0 -o0, the answer is not exact.
    exactly = ["--readmode=1", "--solvemode=2", "--int:syncmode=1", "--int:checkmode=2", "-f0", "-o0"]
    output = _run([path, *exactly, "-X=answer"], "game.lp", _lp_file(program), limit)
    point = re.findall(r"^x(\d+)\s+(\S+)$", _find(r"\[optimal\](.*)", output), re.MULTILINE)
    return sum((program.c[int(j)] * read(x) for j, x in point), Fraction(0))

"""A linear program in integers, and two ways to hold a basis of it."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import mul
from typing import NamedTuple, Protocol

from flint import fmpz_mat

from certificates.games import mixture
from certificates.numbers import Vector
from exact.lp.elimination import Sparse, solve, solve_sparse
from exact.lp.pivoting import pivot


class System(NamedTuple):
    """Minimise c.x. Variables 0..n-1 are x, and n..n+m-1 are the rows of Ax; each lies in [low, high]."""

    A: Sequence[Sequence[int]]
    c: Sequence[int]
    low: Sequence[int | None]
    high: Sequence[int | None]


class Basis(Protocol):
    """The nonbasic variables determine the others. Both maps give one entry for each variable."""

    def extend(self, nonbasic: Sparse) -> Vector:
        """All the variables, given the nonzero nonbasic ones."""

    def price(self, cost: Sparse) -> Vector:
        """The same linear function, written in the nonbasic variables."""

    def exchange(self, entering: int, leaving: int) -> None: ...


class Tableau:
    """Keeps det * basic + T nonbasic = 0 up to date by integer pivoting. Best for small problems."""

    def __init__(self, system: System) -> None:
        n = len(system.c)
        self.T = [[-a for a in row] for row in system.A]
        self.det = 1
        self.column = {j: j for j in range(n)}
        self.row = {n + i: i for i in range(len(self.T))}

    def _vector(self, nums: list[int]) -> Vector:
        return Vector(nums, self.det) if self.det > 0 else Vector([-x for x in nums], -self.det)

    def extend(self, nonbasic: Sparse) -> Vector:
        nums = [0] * (len(self.row) + len(self.column))
        for k, value in nonbasic.items():
            nums[k], j = value * self.det, self.column[k]
            for basic, i in self.row.items():
                nums[basic] -= value * self.T[i][j]
        return self._vector(nums)

    def price(self, cost: Sparse) -> Vector:
        nums = [0] * (len(self.row) + len(self.column))
        for k, value in cost.items():
            if k in self.column:
                nums[k] += value * self.det
            else:
                row = self.T[self.row[k]]
                for nonbasic, j in self.column.items():
                    nums[nonbasic] -= value * row[j]
        return self._vector(nums)

    def exchange(self, entering: int, leaving: int) -> None:
        r = self.row[entering] = self.row.pop(leaving)
        c = self.column[leaving] = self.column.pop(entering)
        self.det = pivot(self.T, len(self.row), len(self.column), r, c, self.det)


def _dot(line: Iterable[int], x: Sequence[int], support: Sequence[int]) -> int:
    """`support` is x without its zeros: most of a vertex is zero, and the rest is long."""
    total: int = sum(map(mul, compress(line, x), support))
    return total


class Factored:
    """Keeps only the square block of tight rows and basic columns, and solves with FLINT.

    Nothing is carried from one basis to the next, so starting at a guide's basis costs nothing.
    Raises ZeroDivisionError if the block is singular.
    """

    def __init__(self, system: System, nonbasic: Iterable[int]) -> None:
        self.A, self.n = system.A, len(system.c)
        self.nonbasic = set(nonbasic)
        self._cut()

    def _cut(self) -> None:
        self.tight = [i for i in range(len(self.A)) if self.n + i in self.nonbasic]
        basic = [j not in self.nonbasic for j in range(self.n)]
        self.basic = list(compress(count(), basic))
        self.rows = [[*compress(self.A[i], basic)] for i in self.tight]
        size = len(self.rows)
        sparse = size > 30 and sum(row.count(0) for row in self.rows) > size * (size - 15)
        self.block = None if sparse else fmpz_mat(self.rows)

    def _solve(self, right: list[int], transposed: bool = False) -> Vector:
        if self.block is not None:
            return solve(self.block.transpose() if transposed else self.block, right)
        lines = zip(*self.rows) if transposed else self.rows
        return solve_sparse([{j: line[j] for j in compress(count(), line)} for line in lines], right)

    def extend(self, nonbasic: Sparse) -> Vector:
        A, n = self.A, self.n
        x = [nonbasic.get(j, 0) for j in range(n)]
        right = [nonbasic.get(n + i, 0) for i in self.tight]
        if support := list(filter(None, x)):
            right = [b - _dot(A[i], x, support) for i, b in zip(self.tight, right)]
        solved, den = self._solve(right)
        x = [value * den for value in x]
        for j, value in zip(self.basic, solved):
            x[j] = value
        support = list(filter(None, x))
        rows = [
            nonbasic.get(k, 0) * den if k in self.nonbasic else _dot(row, x, support)
            for k, row in enumerate(A, n)
        ]
        return Vector(x + rows, den)

    def price(self, cost: Sparse) -> Vector:
        A, n = self.A, self.n
        c = [cost.get(j, 0) for j in range(n)]
        for k, value in cost.items():
            if k >= n:
                c = [cj + value * a for cj, a in zip(c, A[k - n])]
        solved, den = self._solve([c[j] for j in self.basic], transposed=True)
        nums = [0] * (n + len(A))
        for i, value in zip(self.tight, solved):
            nums[n + i] = value
        nums[:n] = mixture([den, *[-y for y in solved]], [c, *[A[i] for i in self.tight]])
        return Vector(nums, den)

    def exchange(self, entering: int, leaving: int) -> None:
        self.nonbasic ^= {entering, leaving}
        self._cut()

    def shrink(self) -> None:
        """Keep only a largest nonsingular part of a singular block."""
        for block, variables in (
            (fmpz_mat(self.rows), self.basic),
            (fmpz_mat(self.rows).transpose(), [self.n + i for i in self.tight]),
        ):
            echelon, _, rank = block.rref()
            independent = {next(compress(variables, row)) for row in echelon.tolist()[:rank]}
            self.nonbasic ^= set(variables) - independent
        self._cut()

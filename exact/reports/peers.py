"""The other exact solvers, raced against the clock. All are optional.

What a peer's time includes. PPL and cddlib run in this process: scaling the payoffs to integers, building
the LPs through the Python binding, solving them and reading the optima. lrs, QSopt_ex and SoPlex are
programs: only their own CPU time, from start to exit, and none of ours for writing and reading their files.
A peer gives only the value or the bargaining point. It builds no strategy or policy, and checks nothing.
"""

import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from statistics import median
from typing import Any, NamedTuple

from exact.reports import peer_solvers
from exact.reports.peer_forms import Form, Matrix, Solver, anchored, direct, packing, transposed
from exact.reports.timing import Timed, child_time, timed, within

LIBRARIES = {"PPL": ("ppl", peer_solvers.ppl), "cddlib": ("cdd", peer_solvers.cddlib)}
PROGRAMS = {
    "lrs": ("lrs", peer_solvers.lrs),
    "QSopt_ex": ("esolver", peer_solvers.qsopt_ex),
    "SoPlex": ("soplex", peer_solvers.soplex),
}
NAMES = (*LIBRARIES, *PROGRAMS)
FORMS: dict[str, Form] = {"packing": packing, "direct": direct, "anchored": anchored}

Task = Callable[..., Any]  # peer_forms.maximin or peer_forms.bargain
Problem = Sequence[Matrix]  # its matrices: (A,) or (A, B)

# A peer is stopped once it is this far behind the leader: a factor, and then seconds.
BEHIND, GRACE = 1.25, 0.25


def installed(name: str) -> bool:
    return bool(find_spec(LIBRARIES[name][0]) if name in LIBRARIES else shutil.which(PROGRAMS[name][0]))


class Peer(NamedTuple):
    name: str
    form: str
    transpose: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.form}{', transposed' * self.transpose})"

    def run(self, task: Task, problems: Sequence[Problem], limit: float) -> Timed[list[Any]]:
        """The answers and their total time. Raises TimeoutError, or ChildProcessError if the peer fails."""

        form = transposed(FORMS[self.form]) if self.transpose else FORMS[self.form]

        def answers(solve: Solver) -> list[Any]:
            return [task(solve, form, *problem) for problem in problems]

        if self.name in PROGRAMS:
            program, call = PROGRAMS[self.name]
            return timed(partial(answers, partial(call, shutil.which(program) or program, limit)), child_time)
        solve = LIBRARIES[self.name][1]
        solve(peer_solvers.Program([1], [[1]], [1]))  # loads the library, off the clock
        return within(limit, partial(timed, partial(answers, solve)))


def entrants(names: Iterable[str], transposes: Sequence[bool] = (False,)) -> list[Peer]:
    """Those of the named peers that are installed, in every form that they take."""
    return [
        Peer(name, form, transpose)
        for name in filter(installed, names)
        for form in FORMS
        for transpose in transposes
        if name in LIBRARIES or form != "direct"
    ]


class Result(NamedTuple):
    """One peer's part in a race."""

    peer: Peer
    answers: list[Any]  # in the problems' order, as far as it ran; None where it gave up on a later one
    seconds: float  # the median, or the limit if it finished none
    failure: str = ""


def race(peers: Iterable[Peer], task: Task, problems: Sequence[Problem], limit: float) -> list[Result]:
    """Every peer on the first problem, and those near the lead on the others.

    Name the likely winner first, so that the rest are stopped early. The fastest finisher comes back first.
    """
    heats: list[Result] = []
    patience = limit
    for peer in peers:
        heats.append(heat := _attempt(peer, task, problems[0], patience))
        if heat.answers:
            patience = min(patience, BEHIND * heat.seconds + GRACE)
    lead = min((heat.seconds for heat in heats if heat.answers), default=0)
    results, behind = [], []
    for heat in heats:
        if not heat.answers or heat.seconds > BEHIND * lead:
            behind.append(heat)
            continue
        runs = [heat, *(_attempt(heat.peer, task, problem, limit) for problem in problems[1:])]
        answers = [run.answers[0] if run.answers else None for run in runs]
        results.append(Result(heat.peer, answers, median(run.seconds for run in runs)))
    behind.sort(key=lambda heat: (not heat.answers, bool(heat.failure), heat.seconds))
    return sorted(results, key=lambda result: result.seconds) + behind


def _attempt(peer: Peer, task: Task, problem: Problem, limit: float) -> Result:
    try:
        return Result(peer, *peer.run(task, [problem], limit))
    except TimeoutError:
        return Result(peer, [], limit)
    except ChildProcessError as error:
        return Result(peer, [], limit, str(error))

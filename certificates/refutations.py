"""Counterexamples to statements."""

from typing import NamedTuple

from .deduction import inhabited
from .estimates import Estimate, meanings
from .statements import Statement, instance
from .terms import number, parts
from .verdict import require


class Refutation(NamedTuple):
    """The hypotheses hold at the point and a conclusion fails. Symbols need a game that gives their values."""

    statement: Statement
    point: dict[str, str]
    game: Estimate | None


def refutation(certificate: Refutation) -> None:
    statement, point, game = certificate
    own = instance(statement)
    evaluation = inhabited(own, [], point)
    real = meanings(game) if game else {}
    for part in parts(*(fact.term for fact in own.given + own.show)):
        if part.op == "sym":
            true = not part.args and part.value in real and evaluation.value(part) is number(real[part.value])
            require(true, "the value of {:.40} is not that of a real game", part.value)
    require(any(evaluation.holds(fact.negated()) for fact in own.show), "no conclusion fails at the point")

"""The truth of facts at one point."""

from collections.abc import Callable, Mapping

from .algebra import Algebra
from .context import Context
from .terms import Fact, Term, make, number, rebuilt
from .verdict import require


class Evaluation:
    """`value_of` gives a variable or an applied symbol its value, a closed term."""

    def __init__(self, value_of: Callable[[Term], Term]) -> None:
        self.value_of, self.context = value_of, Context()
        self._values: dict[Term, Term] = {}

    def value(self, term: Term) -> Term:
        """A closed term of equal value, a number if that is plainly rational. Raises if it is undefined."""
        if term not in self._values:
            if term.op in ("var", "sym"):
                require((closed := self.value_of(term)).closed, "a value at the point is not a constant")
            else:
                closed = rebuilt(term, list(map(self.value, term.args)))
            if closed.op == "exp" and (k := closed.args[0]).op == "num":
                if k.value.q == 1 and abs(k.value) < 100:
                    closed = make("exp", 1) ** k  # so that exp(2) and e^2 have one normal form
            if closed.op != "num":
                self.context.sign(closed)
                constant = self.context.algebra.form(closed).constant()
                closed = closed if constant is None else number(constant)
            self._values[term] = closed
        return self._values[term]

    def holds(self, fact: Fact) -> bool:
        """True only if certain. Neither a fact nor its negation may hold, if its sides are very close."""
        return self.context.holds(Fact(self.value(fact.term), fact.signs))

    def satisfies(self, given: list[Fact], show: list[Fact]) -> bool:
        """Whether an implication is certainly true."""
        return any(self.holds(fact.negated()) for fact in given) or all(map(self.holds, show))


def at(values: Mapping[Term, Term]) -> Evaluation:
    """A point that lists the values of variables and applied symbols."""
    algebra = Algebra()
    listed = {algebra.key(term): value for term, value in values.items() if term.op in ("var", "sym")}
    require(len(listed) == len(values), "the point lists something twice, or lists what is no unknown")

    def value_of(term: Term) -> Term:
        require(algebra.key(term) in listed, "the point gives no value to {}", term.value)
        return listed[algebra.key(term)]

    return Evaluation(value_of)

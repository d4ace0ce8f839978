"""Proofs of statements."""

from collections.abc import Sequence
from typing import NamedTuple

from . import points
from .algebra import Algebra
from .context import Context
from .expressions import Function, Scope, read, term
from .statements import LAWS, Instance, Statement, instance
from .terms import ANY, NONNEGATIVE, NULL, Fact, Term, integral, variable
from .verdict import Rejected, expect, require


class Step(NamedTuple):
    rule: str
    args: list[str]
    proof: list["Step"]


class Use(NamedTuple):
    lemma: Statement
    values: dict[str, str]


class Proof(NamedTuple):
    """The statement follows from the lemmas that it uses; and `point` satisfies all its hypotheses."""

    statement: Statement
    uses: list[Use]
    point: dict[str, str]
    steps: list[Step]


def run(context: Context, steps: list[Step], scope: Scope, given: list[Fact], uses: list[Instance]) -> None:
    scope = dict(scope)  # a name that a step introduces lasts to the end of this list
    for place, step in enumerate(steps, 1):
        try:
            _step(context, step, scope, given, uses)
        except Rejected as error:
            raise Rejected(f"step {place} ({step.rule:.20}): {error}") from None


def _step(
    context: Context, step: Step, scope: dict[str, Term | Function], given: list[Fact], uses: list[Instance]
) -> None:
    match step:
        case "given", [i], [] if i in map(str, range(len(given))):
            context.assume(given[int(i)])
        case "use", [i], [] if i in map(str, range(len(uses))):
            context.apply(uses[int(i)])
        case "law", [name, *values], [] if name in LAWS and len(values) == len(LAWS[name].names):
            law = LAWS[name]
            context.apply(instance(law, {x: term(value, scope) for x, value in zip(law.names, values)}))
        case "sign", [text], []:
            context.assume(Fact(term(text, scope), ANY))
        case "name", [name, text], [] if name not in scope:
            value, scope[name] = term(text, scope), variable(name)
            context.assume(Fact(variable(name) - value, NULL))
        case "equal", [left, right], []:
            context.equal(term(left, scope), term(right, scope))
        case "boxes", [tree, *texts], []:
            context.subdivide(tree, read(texts, scope))
        case "have", [text], proof if len(wanted := read([text], scope)) == 1:
            otherwise = context.fork()
            otherwise.assume(wanted[0].negated())
            run(otherwise, proof, scope, given, uses)
            require(otherwise.absurd, "denying {:.100} leads to no contradiction", text)
            context.assume(wanted[0])
        case "slope", [function, name, ("<" | ">") as order, anchor, *kept], proof:
            f, x, a = (term(text, scope) for text in (function, name, anchor))
            inner = context.segment(x, a, side := 1 if order == ">" else -1, read(kept, scope))
            run(inner, proof, scope, [], [])  # the hypotheses were about x before it moved
            context.mean_value(f, x, a, inner, side)
        case _:
            raise Rejected("no rule has this form")


def _descends(statement: Statement, own: Instance, use: Instance) -> bool:
    """Induction: one integer, which a hypothesis bounds below, falls by a fixed amount. All else stays."""
    moved = [(old, new) for old, new in zip(own.values, use.values) if old is not new]
    if len(moved) != 1 or moved[0][0].value not in statement.integers:
        return False
    (n, smaller), form = moved[0], Algebra().form
    bounded = any(form(f.term - n).constant() is not None and f.signs <= NONNEGATIVE for f in own.given)
    return bounded and (form(n - smaller).constant() or 0) >= 1


def opened(statement: Statement, uses: Sequence[Use]) -> Instance:
    """The statement as its proof sees it. The lemmas' symbols are in scope, but cannot change what it says."""
    symbols = {name: arity for use in uses for name, arity in use.lemma.symbols.items()}
    wider = statement._replace(symbols=symbols | statement.symbols, given=[], show=[])
    return instance(statement)._replace(scope=instance(wider).scope)


def lemmas(statement: Statement, own: Instance, uses: Sequence[Use]) -> list[Instance]:
    found = []
    for lemma, values in uses:
        found.append(instance(lemma, {name: term(text, own.scope) for name, text in values.items()}))
        if lemma.id == statement.id:
            require(lemma == statement and _descends(statement, own, found[-1]), "the proof is circular")
    return found


def inhabited(own: Instance, uses: Sequence[Instance], point: dict[str, str]) -> points.Evaluation:
    """The point satisfies the hypotheses, and what the lemmas say of symbols: a guard against empty claims."""
    values = {term(name, own.scope): term(value, {}) for name, value in point.items()}
    require(len(values) == len(point), "the point lists something twice")
    evaluation = points.at(values)
    require(all(integral(evaluation.value(n), frozenset()) for n in own.integers), "an integer is not whole")
    require(all(map(evaluation.holds, own.given)), "the point does not satisfy the hypotheses")
    for use in uses:
        assumed = [fact for fact in use.show if fact.term.symbolic]
        require(not assumed or evaluation.satisfies(use.given, assumed), "the point violates a lemma")
    return evaluation


def proof(certificate: Proof) -> None:
    statement, uses, point, steps = certificate
    own = opened(statement, uses)
    expect(own.show, "the statement has no conclusion")
    inhabited(own, instances := lemmas(statement, own, uses), point)
    context = Context(frozenset(statement.integers))
    run(context, steps, own.scope, own.given, instances)
    require(not context.absurd, "the hypotheses contradict each other")
    require(all(map(context.holds, own.given)), "a hypothesis was skipped")
    for place, fact in enumerate(own.show, 1):
        require(context.holds(fact), "conclusion {} is not established", place)

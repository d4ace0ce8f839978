"""The kinds of certificate: for each, its rule, its written form, and what an accepted one establishes."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from . import games, stated
from .contracts import Contract, contract
from .deduction import Proof, proof
from .games import Bargain, Maximin, Relaxed
from .lengths import bits
from .lp import Linprog, linprog
from .monitoring import Monitoring, monitoring
from .numbers import write
from .records import conforms, decode, parse
from .refutations import Refutation, refutation
from .statements import Statement
from .verdict import Malformed, Rejected, expect

FORMAT, VERSION = "exact-games certificate", 1
INEXACT = "a field has the wrong type; numbers must be Python integers or Fractions"


def _maximin(answer: Maximin) -> None:
    m, n, (A, unit), value, (x, d), (y, e) = answer
    expect({*map(type, [m, n, *x, d, *y, e])} == {int} and conforms(Fraction, value), INEXACT)
    games.maximin(answer, bits([*A, unit]))


def _bargain(answer: Bargain) -> int:
    (m, n, A, B, unit), s, z, (den, v, mu, p), ((x1, d1), (x2, d2)), ((y1, e1), (y2, e2)) = answer
    numbers = [m, n, *s, z, den, *v, *mu, *p, *x1, *x2, *y1, *y2, d1, d2, e1, e2]
    expect({*map(type, numbers)} == {int}, INEXACT)
    games.bargain(answer, beta := bits([*A, *B, unit]))
    return beta


def _relaxed(answer: Relaxed) -> None:
    den, w, mu, p = answer.point
    expect({*map(type, [den, *w, *mu, *p])} == {int} and conforms(stated.Pair, answer[1:3]), INEXACT)
    games.relaxed(answer, _bargain(answer.bargain))


def _say_linprog(answer: Linprog) -> str:
    problem = answer.problem
    outcome = f"is {answer.status}" if answer.fun is None else f"has the minimum {write(answer.fun)}"
    rows = f"{len(problem.A_ub)} inequalities and {len(problem.A_eq)} equations"
    return f"The linear program with {len(problem.bounds)} variables, {rows} {outcome}."


def _say_maximin(answer: Maximin) -> str:
    return f"The {answer.rows}x{answer.columns} matrix has the maximin value {write(answer.value)}."


def _say_bargain(answer: Bargain) -> str:
    game, den = answer.game, answer.point.den * answer.game.den
    s1, s2, v1, v2 = map(write, stated.pair(answer.maximin, den) + stated.pair(answer.point.payoff, den))
    return (
        f"The {game.rows}x{game.columns} game has the maximin values ({s1}, {s2}). "
        f"Its only egalitarian bargaining point is ({v1}, {v2}), and the policy earns it."
    )


def _say_relaxed(answer: Relaxed) -> str:
    w1, w2 = map(write, stated.pair(answer.point.payoff, answer.point.den * answer.bargain.game.den))
    return (
        f"{_say_bargain(answer.bargain)} The relaxed policy earns ({w1}, {w2}), the largest total with both "
        f"advantages at least z - {write(answer.relaxation)} * {write(answer.eta)}."
    )


def _name(statement: Statement) -> str:
    """An id is free text, which must not read as part of the verdict."""
    return statement.id if re.fullmatch(r"[\w.-]+", statement.id) else repr(statement.id)


def _claimed(statement: Statement) -> str:
    names = [*statement.variables, *(f"integers {name}" for name in statement.integers)]
    lets = [f"{name} = {text}" for name, text in statement.let]
    clauses = ("", statement.show), (" for all ", names), (" with ", statement.given), (" where ", lets)
    return "".join(word + ", ".join(items) for word, items in clauses if items)


def _say_proof(certificate: Proof) -> str:
    name = _name(certificate.statement)
    lemmas = ", ".join({_name(lemma): None for lemma, _ in certificate.uses if _name(lemma) != name})
    basis = f"If its lemmas hold as the certificate states them ({lemmas}), then " if lemmas else ""
    return f"{basis}{name} is true: {_claimed(certificate.statement)}."


def _say_refutation(certificate: Refutation) -> str:
    statement, values, game = certificate
    point = ", ".join(f"{name} = {value}" for name, value in values.items())
    place = (f" at {point}" if point else "") + (", in the game that it holds" if game else "")
    return f"{_name(statement)} is false{place}. It claimed: {_claimed(statement)}."


def _say_monitoring(certificate: Monitoring) -> str:
    (loss, _), answer, _, _, _, overlap = certificate
    norm = "" if answer.V_loc is None else f" V_loc is {write(answer.V_loc)}."
    count = f" K_loc is {'at least ' * (overlap.conflicts is None)}{overlap.cells}." if overlap else ""
    return (
        f"The partial-monitoring game with {len(loss)} actions and {len(loss[0])} outcomes is {answer.kind}. It has "
        f"{len(answer.pareto)} Pareto-optimal actions and {len(answer.neighbours)} pairs of neighbours.{norm}{count}"
    )


def _say_contract(certificate: Contract) -> str:
    instance, answer = certificate[:2]
    return (
        f"With {len(instance.costs)} actions and {instance.ties} ties, payments stay in [0, 1] and {answer.K_played} "
        f"actions are played. The principal's utility has the supremum {write(answer.optimal_value)}, "
        f"which is {'' if answer.attained else 'not '}attained."
    )


class Kind(NamedTuple):
    """A game's answer is written as one record and held as another. Its rule then sees to its types."""

    name: str
    rule: Callable[[Any], object]
    say: Callable[[Any], str]
    written: type | None = None
    hold: Callable[[Any], Any] = lambda record: record


KINDS = {
    Maximin: Kind("maximin", _maximin, _say_maximin, stated.StatedMaximin, stated.hold_maximin),
    Bargain: Kind("bargain", _bargain, _say_bargain, stated.StatedBargain, stated.hold_bargain),
    Relaxed: Kind("relaxed", _relaxed, _say_relaxed, stated.StatedRelaxed, stated.hold_relaxed),
    Linprog: Kind("linprog", linprog, _say_linprog),
    Proof: Kind("proof", proof, _say_proof),
    Refutation: Kind("refutation", refutation, _say_refutation),
    Monitoring: Kind("monitoring", monitoring, _say_monitoring),
    Contract: Kind("contract", contract, _say_contract),
}


def kind_of(certificate: object) -> Kind:
    if type(certificate) not in KINDS:
        raise Malformed(f"a {type(certificate).__name__} is not a certificate; loads() reads one from text")
    return KINDS[type(certificate)]


def check(certificate: object) -> None:
    """Raise `Rejected` unless the evidence establishes the answer."""
    kind = kind_of(certificate)
    try:
        expect(kind.written or conforms(type(certificate), certificate), INEXACT)
        kind.rule(certificate)
    except Rejected:
        raise
    except (TypeError, AttributeError, IndexError, ValueError, RecursionError) as error:
        raise Malformed(f"the parts of the certificate do not fit together: {error}") from error


def describe(certificate: object) -> str:
    """Check a certificate, and say what it establishes."""
    check(certificate)
    return kind_of(certificate).say(certificate)


def loads(text: str | bytes) -> Any:
    """Read a certificate. It is not checked yet."""
    fields = parse(text)
    ours = type(fields) is dict and fields.pop("format", None) == FORMAT
    expect(ours, 'not a certificate: "format" must be "{}"', FORMAT)
    version, name = decode(int, fields.pop("version", None), "version"), fields.pop("kind", None)
    expect(version == VERSION, "this release reads format version {}, not {:.40}", VERSION, write(version))
    for record, kind in KINDS.items():
        if kind.name == name:
            try:
                return kind.hold(decode(kind.written or record, fields, name))
            except RecursionError:
                raise Malformed("the certificate is nested too deeply") from None
    raise Malformed(f"unknown kind of certificate {name!r:.40}")

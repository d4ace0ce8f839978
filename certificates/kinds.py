"""The kinds of certificate: for each, its rule, its written form, and what an accepted one establishes."""

import json
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from . import contracts, deduction, games, lp, monitoring, refutations, stated
from .games import Bargain, Maximin, Relaxed
from .lengths import bits
from .numbers import write
from .records import conforms, decode, encode, parse
from .statements import Statement
from .verdict import Malformed, Rejected

FORMAT, VERSION = "exact-games certificate", 1


def _exact(holds: bool) -> None:
    if not holds:
        raise Malformed("a field has the wrong type; numbers must be Python integers or Fractions")


def _maximin(answer: Maximin) -> None:
    m, n, (A, unit), value, (x, d), (y, e) = answer
    _exact({*map(type, [m, n, *x, d, *y, e])} == {int} and conforms(Fraction, value))
    games.maximin(answer, bits([*A, unit]))


def _bargain(answer: Bargain) -> int:
    (m, n, A, B, unit), s, z, (den, v, mu, p), ((x1, d1), (x2, d2)), ((y1, e1), (y2, e2)) = answer
    _exact({*map(type, [m, n, *s, z, den, *v, *mu, *p, *x1, *x2, *y1, *y2, d1, d2, e1, e2])} == {int})
    games.bargain(answer, beta := bits([*A, *B, unit]))
    return beta


def _relaxed(answer: Relaxed) -> None:
    den, w, mu, p = answer.point
    _exact({*map(type, [den, *w, *mu, *p])} == {int} and conforms(stated.Pair, answer[1:3]))
    games.relaxed(answer, _bargain(answer.bargain))


def _say_linprog(answer: lp.Linprog) -> str:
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


def _claimed(statement: Statement) -> str:
    names = [*statement.variables, *(f"integers {name}" for name in statement.integers)]
    abbreviations = [f"{name} = {text}" for name, text in statement.let]
    clauses = ("for all ", names), (" with ", statement.given), (" where ", abbreviations)
    return (
        ", ".join(statement.show) + " " + "".join(word + ", ".join(items) for word, items in clauses if items)
    )


def _say_proof(proof: deduction.Proof) -> str:
    lemmas = dict.fromkeys(use.lemma.id for use in proof.uses if use.lemma.id != proof.statement.id)
    basis = (
        f"If its lemmas hold as the certificate states them ({', '.join(lemmas)}), then " if lemmas else ""
    )
    return f"{basis}{proof.statement.id} is true: {_claimed(proof.statement).strip()}."


def _say_refutation(refutation: refutations.Refutation) -> str:
    point = ", ".join(f"{name} = {value}" for name, value in refutation.point.items())
    place = (f" at {point}" if point else "") + (", in the game that it holds" if refutation.game else "")
    return f"{refutation.statement.id} is false{place}. It claimed: {_claimed(refutation.statement).strip()}."


def _say_monitoring(certificate: monitoring.Monitoring) -> str:
    (loss, _), answer, _, _, _, overlap = certificate
    norm = "" if answer.V_loc is None else f" V_loc is {write(answer.V_loc)}."
    count = f" K_loc is {'at least ' * (overlap.conflicts is None)}{overlap.cells}." if overlap else ""
    return (
        f"The partial-monitoring game with {len(loss)} actions and {len(loss[0])} outcomes is {answer.kind}. It has "
        f"{len(answer.pareto)} Pareto-optimal actions and {len(answer.neighbours)} pairs of neighbours.{norm}{count}"
    )


def _say_contract(certificate: contracts.Contract) -> str:
    instance, answer = certificate[:2]
    return (
        f"With {len(instance.costs)} actions and {instance.ties} ties, payments stay in [0, 1] and {answer.K_played} "
        f"actions are played. The principal's utility has the supremum {write(answer.optimal_value)}, "
        f"which is {'' if answer.attained else 'not '}attained."
    )


def _same(record: Any) -> Any:
    return record


class Kind(NamedTuple):
    name: str
    rule: Callable[[Any], object]
    say: Callable[[Any], str]
    schema: type
    state: Callable[[Any], Any] = _same
    hold: Callable[[Any], Any] = _same


def _plain(name: str, schema: type, rule: Callable[[Any], object], say: Callable[[Any], str]) -> Kind:
    """A kind that is held in memory just as it is written."""

    def typed(record: Any) -> None:
        _exact(conforms(schema, record))
        rule(record)

    return Kind(name, typed, say, schema)


KINDS: dict[type, Kind] = {
    contracts.Contract: _plain("contract", contracts.Contract, contracts.contract, _say_contract),
    monitoring.Monitoring: _plain(
        "monitoring", monitoring.Monitoring, monitoring.monitoring, _say_monitoring
    ),
    deduction.Proof: _plain("proof", deduction.Proof, deduction.proof, _say_proof),
    refutations.Refutation: _plain(
        "refutation", refutations.Refutation, refutations.refutation, _say_refutation
    ),
    lp.Linprog: _plain("linprog", lp.Linprog, lp.linprog, _say_linprog),
    Maximin: Kind(
        "maximin", _maximin, _say_maximin, stated.StatedMaximin, stated.state_maximin, stated.hold_maximin
    ),
    Bargain: Kind(
        "bargain", _bargain, _say_bargain, stated.StatedBargain, stated.state_bargain, stated.hold_bargain
    ),
    Relaxed: Kind(
        "relaxed", _relaxed, _say_relaxed, stated.StatedRelaxed, stated.state_relaxed, stated.hold_relaxed
    ),
}


def _kind(certificate: object) -> Kind:
    if type(certificate) not in KINDS:
        raise Malformed(f"a {type(certificate).__name__} is not a certificate; loads() reads one from text")
    return KINDS[type(certificate)]


def check(certificate: object) -> None:
    """Raise `Rejected` unless the evidence establishes the answer."""
    try:
        _kind(certificate).rule(certificate)
    except (TypeError, AttributeError, IndexError, ValueError, RecursionError) as error:
        if isinstance(error, Rejected):
            raise
        raise Malformed(f"the parts of the certificate do not fit together: {error}") from error


def describe(certificate: object) -> str:
    """Check a certificate, and say what it establishes."""
    check(certificate)
    return _kind(certificate).say(certificate)


def dumps(certificate: object) -> str:
    """The certificate as JSON, one field on each line."""
    kind = _kind(certificate)
    fields = {"format": FORMAT, "version": VERSION, "kind": kind.name, **encode(kind.state(certificate))}
    return "{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in fields.items()) + "\n}\n"


def loads(text: str | bytes) -> Any:
    """Read a certificate. It is not checked yet."""
    fields = parse(text)
    if type(fields) is not dict or fields.pop("format", None) != FORMAT:
        raise Malformed(f'not a certificate: "format" must be "{FORMAT}"')
    if decode(int, version := fields.pop("version", None), "version") != VERSION:
        raise Malformed(f"this release reads format version {VERSION}, not {write(version):.40}")
    name = fields.pop("kind", None)
    for kind in KINDS.values():
        if kind.name == name:
            try:
                return kind.hold(decode(kind.schema, fields, kind.name))
            except RecursionError:
                raise Malformed("the certificate is nested too deeply") from None
    raise Malformed(f"unknown kind of certificate {name!r:.40}")

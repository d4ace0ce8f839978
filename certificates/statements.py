"""Statements of the form "for all values of the variables, the hypotheses imply the conclusions"."""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from .expressions import BUILT_IN, NAME, Function, read, term
from .terms import Fact, Term, node, substitute, variable
from .verdict import expect


class Statement(NamedTuple):
    """`symbols` gives the number of arguments of each function whose meaning is fixed outside the statement."""

    id: str
    variables: list[str]
    integers: list[str]
    symbols: dict[str, int]
    let: list[tuple[str, str]]
    given: list[str]
    show: list[str]

    @property
    def names(self) -> list[str]:
        return self.variables + self.integers


class Instance(NamedTuple):
    """A statement with terms for its variables."""

    values: list[Term]
    integers: list[Term]
    given: list[Fact]
    show: list[Fact]
    scope: dict[str, Term | Function]


def signature(text: str) -> tuple[str, list[str]]:
    """The name and the parameters in "f" or "f(x, y)"."""
    name = NAME.pattern
    fits = re.fullmatch(rf"\s*{name}\s*(\(\s*{name}\s*(,\s*{name}\s*)*\)\s*)?", text)
    expect(fits, "{!r:.40} is not a name such as x, or a name with parameters such as f(x, y)", text)
    first, *parameters = NAME.findall(text)
    return first, parameters


def symbol(name: str, *args: Term) -> Term:
    return node("sym", args, name)


def _expand(body: Term, holes: list[Term], *args: Term) -> Term:
    return substitute(body, dict(zip(holes, args)))


def instance(statement: Statement, values: Mapping[str, Term] | None = None) -> Instance:
    """Without values, the variables stand for themselves."""
    scope: dict[str, Term | Function] = {}

    def bind(name: str, meaning: Term | Function) -> None:
        free = name not in scope and not isinstance(BUILT_IN.get(name), tuple) and NAME.fullmatch(name)
        expect(free, "{!r:.40} is declared twice, is a function, or is not a name", name)
        scope[name] = meaning

    if values is None:
        values = {name: variable(name) for name in statement.names}
    expect(values.keys() == set(statement.names), "the values do not fit the variables of {}", statement.id)
    for name, arity in statement.symbols.items():
        bind(name, (arity, partial(symbol, name)) if arity else symbol(name))
    for name in statement.names:
        bind(name, values[name])
    for head, text in statement.let:
        name, parameters = signature(head)
        holes = [variable(f"#{p}") for p in parameters]  # no name in a statement can clash with these
        body = term(text, scope | dict(zip(parameters, holes)))
        bind(name, (len(holes), partial(_expand, body, holes)) if holes else body)
    everything, integers = ([values[x] for x in names] for names in (statement.names, statement.integers))
    return Instance(everything, integers, read(statement.given, scope), read(statement.show, scope), scope)


def _law(name: str, variables: str, given: list[str], *show: str, integers: str = "") -> Statement:
    return Statement(name, list(variables), list(integers), {}, [], given, list(show))


# Each holds wherever its conclusions are defined, and the checker applies it only there.
LAWS = {
    law.id: law
    for law in [
        _law("exp-tangent", "ab", [], "exp(a) >= exp(b)*(1 + a - b)"),
        _law("exp-sum", "ab", [], "exp(a + b) == exp(a)*exp(b)"),
        _law("exp-power", "ak", [], "exp(k*a) == exp(a)^k"),
        _law("exp-log", "a", [], "exp(log(a)) == a"),
        _law("log-tangent", "ab", [], "log(a) <= log(b) + (a - b)/b"),
        _law("log-product", "ab", [], "log(a*b) == log(a) + log(b)"),
        _law("log-power", "ak", [], "log(a^k) == k*log(a)"),
        _law("log-exp", "a", [], "log(exp(a)) == a"),
        _law("root", "ak", ["a >= 0"], "(a^(1/k))^k == a"),
        _law("power-order", "abk", ["0 <= a <= b", "k > 0"], "a^k <= b^k"),
        _law("power-strict", "abk", ["0 <= a < b", "k > 0"], "a^k < b^k"),
        _law("ceil", "a", [], "a <= ceil(a) < a + 1"),
        _law("integer", "", ["a > 0"], "a >= 1", integers="a"),
        _law("bounds", "ab", [], "min(a, b) <= a <= max(a, b)", "min(a, b) <= b <= max(a, b)"),
        _law("left", "ab", ["a >= b"], "max(a, b) == a", "min(a, b) == b"),
        _law("right", "ab", ["a <= b"], "max(a, b) == b", "min(a, b) == a"),
    ]
}

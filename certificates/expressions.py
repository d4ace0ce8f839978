"""Read expressions and relations. Text is parsed, never evaluated as Python."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce

from .numbers import integer
from .terms import NONNEGATIVE, NONZERO, NULL, ONE, POSITIVE, Fact, Term, make, node, number
from .verdict import Malformed, expect

MAX_NESTING, MAX_LENGTH = 100, 10**6

# A name stands for a term, or for a function and the number of its arguments (0 for two or more).
Function = tuple[int, Callable[..., Term]]
Scope = Mapping[str, Term | Function]

BUILT_IN: Scope = {
    "e": make("exp", 1),
    "pi": node("pi"),
    **{name: (1, partial(make, name)) for name in ("exp", "log", "ceil")},
    **{name: (0, lambda *args, op=name: reduce(partial(make, op), args)) for name in ("min", "max")},
    "ln": (1, partial(make, "log")),
    "log2": (1, lambda a: make("log", a) / make("log", 2)),
    "log10": (1, lambda a: make("log", a) / make("log", 10)),
    "sqrt": (1, lambda a: a ** (ONE / 2)),
    "cbrt": (1, lambda a: a ** (ONE / 3)),
    "abs": (1, lambda a: make("max", a, -a)),
    "floor": (1, lambda a: -make("ceil", -a)),
}
RELATIONS = {">": POSITIVE, ">=": NONNEGATIVE, "==": NULL, "!=": NONZERO, "<": POSITIVE, "<=": NONNEGATIVE}
SPELLINGS = {"**": "^", "=": "==", "≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "≠": "!="}
SPELLINGS |= {"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "\N{MULTIPLICATION SIGN}": "*", "·": "*", "⋅": "*"}

NAME = re.compile(r"[^\W\d²³¹]\w*?(?![^\W²³¹])")
NUMERAL = re.compile(r"(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?[0-9]+))?")
TOKEN = re.compile(rf"{NUMERAL.pattern}|{NAME.pattern}|\*\*|[<>=!]=|\S")


class Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        expect(len(text) <= MAX_LENGTH, "an expression is past the limit of {:,} characters", MAX_LENGTH)
        self.text, self.scope, self.nesting = text, scope, 0
        self.tokens = TOKEN.finditer(text)
        self.token, self.start = "", 0
        self.advance()

    def advance(self) -> str:
        passed, match = self.token, next(self.tokens, None)
        self.token = SPELLINGS.get(match[0], match[0]) if match else ""
        self.start = match.start() if match else len(self.text)
        return passed

    def error(self, message: str, start: int) -> Malformed:
        return Malformed(f"{self.text[max(0, start - 60) : start + 30]!r}, column {start + 1}: {message}")

    def expected(self, what: str) -> Malformed:
        found = f"{self.token!r:.40}" if self.token else "the end"
        hint = " (a product needs *)" if re.match(r"[(\w]|\.[0-9]", self.token) else ""
        return self.error(f"expected {what}, found {found}{hint}", self.start)

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.expected(repr(token) if token else "an operator or the end")
        self.advance()

    def sum(self) -> Term:
        term = self.product()
        while self.token in ("+", "-"):
            term = make(self.advance(), term, self.product())
        return term

    def product(self) -> Term:
        term = self.power()
        while self.token in ("*", "/"):
            term = make(self.advance(), term, self.power())
        return term

    def power(self) -> Term:
        """As in print: -x^2 is -(x^2), and x^y^z is x^(y^z)."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.error(f"nested past the limit of {MAX_NESTING} levels", self.start)
        if self.token in ("+", "-"):
            term = make(self.advance(), 0, self.power())
        else:
            term = self.atom()
            if self.token == "^":
                term = make(self.advance(), term, self.power())
            elif self.token in ("²", "³"):
                term **= 2 if self.advance() == "²" else 3
        self.nesting -= 1
        return term

    def atom(self) -> Term:
        start, token = self.start, self.token
        if token in ("(", "|"):
            self.advance()
            term = self.sum()
            self.expect(")" if token == "(" else "|")
            return term if token == "(" else make("max", term, -term)
        if numeral := NUMERAL.match(token):
            self.advance()
            whole, decimals, exponent = numeral.groups("0")
            digits = number(integer(whole + decimals))
            return digits * number(10) ** (integer(exponent.removeprefix("+")) - len(decimals))
        if not NAME.match(token):
            raise self.expected("a number, a name or '('")
        meaning = self.scope.get(token) or BUILT_IN.get(token)
        self.advance()
        if meaning is None:
            known = ", ".join(name for name, f in BUILT_IN.items() if isinstance(f, tuple))
            hint = f"the functions are {known}" if self.token == "(" else "is it missing from the variables?"
            raise self.error(f"unknown name {token!r:.40}; {hint}", start)
        if isinstance(meaning, Term):
            return meaning
        self.expect("(")
        (arity, function), args = meaning, [self.sum()]
        while self.token == ",":
            self.advance()
            args.append(self.sum())
        self.expect(")")
        if len(args) != (arity or max(2, len(args))):
            raise self.error(f"{token} takes {arity or '2 or more'} argument(s), not {len(args)}", start)
        return function(*args)

    def chain(self) -> list[tuple[Term, str, Term]]:
        links, left = [], self.sum()
        while self.token in RELATIONS:
            links.append((left, self.advance(), left := self.sum()))
        if not links:
            raise self.expected("a comparison such as <=")
        return links


def term(text: str, scope: Scope) -> Term:
    parser = Parser(text, scope)
    result = parser.sum()
    parser.expect("")
    return result


def facts(text: str, scope: Scope) -> list[Fact]:
    """One fact for each comparison. Chains may be joined by commas or "and"."""
    links = (parser := Parser(text, scope)).chain()
    while parser.token in (",", "and"):
        parser.advance()
        links += parser.chain()
    parser.expect("")
    return [Fact(b - a if "<" in op else a - b, RELATIONS[op]) for a, op, b in links]


def read(texts: Iterable[str], scope: Scope) -> list[Fact]:
    return [fact for text in texts for fact in facts(text, scope)]

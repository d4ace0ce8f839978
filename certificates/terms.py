"""Real-valued expressions, and facts about their signs."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from flint import fmpq

from .verdict import Malformed, Rejected

MAX_DEPTH, MAX_SIZE, MAX_EXPONENT, MAX_BITS = 120, 10**6, 1000, 2**17

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {"+": add, "-": sub, "*": mul, "/": truediv}


class Term:
    """A node: "num", "var" or "sym" with a `value`; "pi"; + - * /; ^ to a number; exp, log, ceil, min, max.

    Equal terms are one object, so `is` compares them. Build them with `make` or with operators.
    """

    __slots__ = ("__weakref__", "args", "closed", "depth", "free", "op", "size", "symbolic", "value")

    def __init__(self, op: str, args: tuple["Term", ...], value: Any) -> None:
        self.op, self.args, self.value = op, args, value
        self.free: frozenset[str] = frozenset([value] if op == "var" else []).union(*[a.free for a in args])
        self.symbolic: bool = op == "sym" or any(a.symbolic for a in args)
        self.closed = not (self.free or self.symbolic)
        self.depth: int = 1 + max([a.depth for a in args], default=0)
        self.size: int = 1 + sum([a.size for a in args])
        if self.depth > MAX_DEPTH or self.size > MAX_SIZE:
            raise Malformed(f"an expression is past the limit of {MAX_DEPTH} levels or {MAX_SIZE:,} parts")

    def __add__(self, other: "Operand") -> "Term":
        return make("+", self, other)

    def __sub__(self, other: "Operand") -> "Term":
        return make("-", self, other)

    def __mul__(self, other: "Operand") -> "Term":
        return make("*", self, other)

    def __truediv__(self, other: "Operand") -> "Term":
        return make("/", self, other)

    def __pow__(self, other: "Operand") -> "Term":
        return make("^", self, other)

    def __neg__(self) -> "Term":
        return make("-", 0, self)


Operand = Term | int | Fraction | fmpq
_TERMS: WeakValueDictionary[Any, Term] = WeakValueDictionary()


def node(op: str, args: tuple[Term, ...] = (), value: Any = None) -> Term:
    key = op, args, (int(value.p), int(value.q)) if op == "num" else value
    return _TERMS.get(key) or _TERMS.setdefault(key, Term(op, args, value))


def number(x: Operand) -> Term:
    if isinstance(x, Term):
        return x
    value = fmpq(x.numerator, x.denominator)
    if value.height_bits() > MAX_BITS:
        raise Malformed(f"a number in an expression is past the limit of {MAX_BITS:,} bits")
    return node("num", (), value)


def variable(name: str) -> Term:
    return node("var", (), name)


ZERO, ONE = number(0), number(1)


def make(op: str, *operands: Operand) -> Term:
    """Apply an operation. Numbers are folded, but no part that might be undefined is dropped."""
    args = tuple(map(number, operands))
    a, b = args[0], args[-1]
    if op in ARITHMETIC and a.op == b.op == "num" and not (op == "/" and b is ZERO):
        return number(ARITHMETIC[op](a.value, b.value))
    if (op in ("+", "-") and b is ZERO) or (op in ("*", "/", "^") and b is ONE):
        return a
    if (op == "+" and a is ZERO) or (op == "*" and a is ONE):
        return b
    if op == "^":
        if b.op != "num":
            return make("exp", b * make("log", a))
        k = b.value
        if a.op == "num" and a is not ZERO and k.q == 1 and abs(k.p) * a.value.height_bits() <= MAX_BITS:
            return number(a.value ** int(k.p))
        if max(abs(k.p), k.q) > MAX_EXPONENT:
            raise Malformed(f"an exponent's numerator or denominator is past the limit of {MAX_EXPONENT:,}")
    return node(op, args)


def parts(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, after its own parts."""
    seen: set[Term] = set()

    def visit(term: Term) -> Iterator[Term]:
        if term not in seen:
            seen.add(term)
            for arg in term.args:
                yield from visit(arg)
            yield term

    for term in terms:
        yield from visit(term)


def rebuilt(term: Term, args: list[Term]) -> Term:
    return make(term.op, *args) if args and term.op != "sym" else node(term.op, tuple(args), term.value)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    new: dict[Term, Term] = {}
    for part in parts(term):
        new[part] = values.get(part) or rebuilt(part, [new[arg] for arg in part.args])
    return new[term]


def derivative(term: Term, x: Term) -> Term:
    """Wherever both the term and this result are defined, it is the term's derivative."""
    d = {x: ONE}
    for f in parts(term):
        if f is x or x.value not in f.free:
            continue
        a, b = f.args[0], f.args[-1]
        da, db = d.get(a, ZERO), d.get(b, ZERO)
        if f.op in ("+", "-"):
            d[f] = make(f.op, da, db)
        elif f.op == "*":
            d[f] = (da * b if a in d else ZERO) + (a * db if b in d else ZERO)
        elif f.op == "/":
            d[f] = da / b - (a * db / b**2 if b in d else ZERO)
        elif f.op == "^":
            d[f] = b * (a ** (b - 1) if b.value.q == 1 else f / a) * da
        elif f.op in ("exp", "log"):
            d[f] = f * da if f.op == "exp" else da / a
        else:
            raise Rejected(f"{f.value or f.op} has no derivative")
    return d.get(term, ZERO)


def integral(term: Term, integers: frozenset[str]) -> bool:
    """Whether the term's form shows that it is an integer."""
    if term.op in ("num", "var"):
        return bool(term.value.q == 1) if term.op == "num" else term.value in integers
    natural_power = term.op == "^" and term.args[1].value >= 0
    keeps = natural_power or term.op in ("+", "-", "*", "min", "max")
    return term.op == "ceil" or (keeps and all(integral(arg, integers) for arg in term.args))


Signs = frozenset[int]
ANY, POSITIVE, NONNEGATIVE, NULL = Signs({-1, 0, 1}), Signs({1}), Signs({0, 1}), Signs({0})
NONZERO, NEGATIVE, NONPOSITIVE = ANY - NULL, ANY - NONNEGATIVE, ANY - POSITIVE


def flipped(signs: Signs, factor: int = -1) -> Signs:
    return signs if factor > 0 else Signs(-s for s in signs)


class Fact(NamedTuple):
    """The term is defined, and has one of these signs."""

    term: Term
    signs: Signs

    def negated(self) -> "Fact":
        return Fact(self.term, ANY - self.signs)


def domain(term: Term) -> Fact | None:
    """What the outermost operation needs in order to be defined."""
    if term.op in ("/", "log"):
        return Fact(term.args[-1], NONZERO if term.op == "/" else POSITIVE)
    if term.op == "^":
        k = term.args[1].value
        return Fact(term.args[0], (ANY if k.q == 1 else NONNEGATIVE) & (ANY if k >= 0 else NONZERO))
    return None

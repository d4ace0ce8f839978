"""Statements in LaTeX, with their abbreviations left unexpanded."""

from collections.abc import Iterator
from functools import partial

from certificates.expressions import Function, Parser, term
from certificates.statements import Statement, signature, symbol
from certificates.terms import ONE, ZERO, Term, make

GREEK = "alpha beta gamma delta Delta eta kappa lambda mu rho sigma tau theta ell"
LETTERS = {name: f"\\{name}" for name in GREEK.split()} | {"eps": r"\varepsilon"}
RELATIONS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}


def name(text: str) -> str:
    stem = text.rstrip("0123456789")
    if text.endswith("_hat"):
        return rf"\widehat{{{name(text.removesuffix('_hat'))}}}"
    if stem != text and not stem.endswith("_") and (len(stem) == 1 or stem in LETTERS):
        return f"{name(stem)}_{{{text[len(stem) :]}}}"
    return LETTERS.get(text) or (text if len(text) == 1 else rf"\text{{{text.replace('_', '-')}}}")


def _around(text: str, left: str = "(", right: str = ")") -> str:
    return rf"\left{left}{text}\right{right}" if "\\frac" in text or len(left) > 1 else left + text + right


def _operand(t: Term, base: bool = False) -> str:
    plain = t.op in ("sym", "pi") or (t.op == "num" and t.value >= 0 and (t.value.q == 1 or not base))
    return formula(t) if plain or (not base and t.op not in ("+", "-", "num")) else _around(formula(t))


def formula(t: Term) -> str:
    op, args = t.op, t.args
    if op == "num":
        if t.value.q > 100 and 10**12 % t.value.q == 0 and t.value.p > 10:
            return f"{float(t.value):.13g}"
        return (
            str(t.value)
            if t.value.q == 1
            else rf"{'-' * (t.value < 0)}\frac{{{abs(t.value.p)}}}{{{t.value.q}}}"
        )
    if op in ("sym", "pi"):
        return (name(t.value) if t.value else r"\pi") + (
            _around(", ".join(map(formula, args))) if args else ""
        )
    a, b = args[0], args[-1]
    if op == "+":
        return f"{formula(a)} + {formula(b)}"
    if op == "-":
        if a is ZERO and b.op == "ceil" and b.args[0].op == "-" and b.args[0].args[0] is ZERO:
            return _around(formula(b.args[0].args[1]), r"\lfloor ", r"\rfloor ")
        return f"{'' if a is ZERO else formula(a) + ' '}- {_operand(b)}"
    if op == "*":
        return (
            _operand(a)
            + (r" \cdot " if (right := _operand(b))[0].isdigit() or b.op == "num" else r"\, ")
            + right
        )
    if op == "/":
        if a.op == "log" and b is make("log", 2):
            return r"\log_2" + _around(formula(a.args[0]))
        return rf"\frac{{{formula(a)}}}{{{formula(b)}}}"
    if op == "^":
        return rf"\sqrt{{{formula(a)}}}" if b is ONE / 2 else f"{_operand(a, base=True)}^{{{b.value}}}"
    if op == "ceil":
        return _around(formula(a), r"\lceil ", r"\rceil ")
    if op == "max" and b is -a:
        return _around(formula(a), r"\lvert ", r"\rvert ")
    return (r"\ln" if op == "log" else f"\\{op}") + _around(", ".join(map(formula, args)))


def _meaning(text: str, arity: int) -> Term | Function:
    return (arity, partial(symbol, text)) if arity else symbol(text)


def clauses(statement: Statement) -> Iterator[tuple[str, list[str]]]:
    """Words and the formulas that follow them."""
    heads = [signature(head) for head, _ in statement.let]
    arities = statement.symbols | dict.fromkeys(statement.names, 0) | {f: len(xs) for f, xs in heads}
    scope = {text: _meaning(text, arity) for text, arity in arities.items()}

    def relation(text: str) -> str:
        links = Parser(text, scope).chain()
        return formula(links[0][0]) + "".join(f" {RELATIONS.get(op, op)} {formula(b)}" for _, op, b in links)

    def definition(head: str, text: str) -> str:
        local = scope | {x: symbol(x) for x in signature(head)[1]}
        return f"{formula(term(head, local))} = {formula(term(text, local))}"

    yield "For all", list(map(name, statement.variables))
    yield "For all integers", list(map(name, statement.integers))
    yield "With", [definition(*pair) for pair in statement.let]
    yield "If", list(map(relation, statement.given))
    yield "Then" if statement.given else "It holds that", list(map(relation, statement.show))

"""Terms and facts as text that the checker's parser reads back to the same terms."""

from collections.abc import Mapping

from certificates.terms import NONNEGATIVE, NONZERO, NULL, POSITIVE, ZERO, Fact, Term, flipped

RANK = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
ATOM = 5
WORDS = {POSITIVE: ">", NONNEGATIVE: ">=", NULL: "==", NONZERO: "!="}


def _ranked(term: Term, names: Mapping[Term, str]) -> tuple[str, int]:
    def within(part: Term, rank: int) -> str:
        text, own = _ranked(part, names)
        return text if own >= rank else f"({text})"

    op, args = term.op, term.args
    if op == "num":
        return str(term.value), 1 if term.value < 0 else 2 if term.value.q > 1 else ATOM
    if term in names or not args:
        return names.get(term) or term.value or op, ATOM
    if op == "-" and args[0] is ZERO:
        return f"-{within(args[1], 4)}", 1
    if op == "^" and args[1].value * 2 == 1:
        return f"sqrt({within(args[0], 0)})", ATOM
    if op in RANK:
        rank = RANK[op]
        return (
            f"{within(args[0], rank + (op == '^'))}{f' {op} ' if rank == 1 else op}{within(args[1], rank + 1)}",
            rank,
        )
    return f"{term.value or op}({', '.join(within(arg, 0) for arg in args)})", ATOM


def spell(item: Term | Fact | str, names: Mapping[Term, str] | None = None) -> str:
    """`names` gives abbreviations for terms."""
    if isinstance(item, str):
        return item
    if isinstance(item, Term):
        return _ranked(item, names or {})[0]
    term, signs = item
    if signs not in WORDS:
        term, signs = -term, flipped(signs)
    left, right = term.args if term.op == "-" else (term, ZERO)
    return f"{spell(left, names)} {WORDS[signs]} {spell(right, names)}"

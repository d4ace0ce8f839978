"""The prover as a Python call."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from certificates.expressions import BUILT_IN, NAME, NUMERAL, TOKEN
from certificates.numbers import write
from exact.numbers import rational
from exact.prover.claims import Library, add_claim, refuse_if_too_large
from exact.prover.deciding import Verdict, decide

SECONDS = 10


def _texts(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def time_limit(seconds: Any) -> float:
    if not 0 < (limit := rational(seconds, "the time limit")) <= 10**6:
        raise ValueError("the time limit must be positive, and at most 1,000,000 seconds")
    return float(limit)


def prove(
    show: str | Sequence[str],
    given: str | Sequence[str] = (),
    *,
    variables: str | Sequence[str] | None = None,
    integers: str | Sequence[str] = (),
    constants: Mapping[str, Any] | None = None,
    seconds: float = SECONDS,
) -> Verdict:
    """Decide whether `show` holds wherever `given` does. By default every other name is a real variable."""
    values = {k: v if isinstance(v, str) else write(rational(v, k)) for k, v in (constants or {}).items()}
    fields = {"show": _texts(show), "given": _texts(given), "integers": _texts(integers)}
    if variables is None:
        words = [match[0] for text in fields["given"] + fields["show"] for match in TOKEN.finditer(str(text))]
        called = (word for word, after in pairwise(words) if after == "(" and len(word) > 1)
        taken = {"and", *called, *BUILT_IN, *values, *fields["integers"]}
        variables = [word for word in dict.fromkeys(words) if NAME.fullmatch(word) and word not in taken]
        # A hypothesis about nothing but e or pi shows that the name is meant as a variable.
        alone = [set(NAME.findall(NUMERAL.sub("", str(text)))) for text in fields["given"]]
        variables += [name for name in ("e", "pi") if {name} in alone and name not in values]
    entry = {"id": "claim", "variables": _texts(variables), "constants": values, **fields}
    refuse_if_too_large((claim := add_claim(Library(), entry, "")).statement)
    return decide(claim, time_limit(seconds))

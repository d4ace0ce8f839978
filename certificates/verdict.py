"""How the checker says no."""

from typing import Any


class Rejected(ValueError):
    """The certificate does not establish what it states."""


class Malformed(Rejected):
    """The input is not a certificate at all: wrong syntax, fields or types, or past a limit."""


def require(holds: Any, reason: str, *details: object) -> None:
    """Reject unless a condition holds: a bool for one problem, an array of them for a batch."""
    if holds is True:
        return
    if holds is False:
        raise Rejected(reason.format(*details))
    if not holds.all():
        raise Rejected(f"game {holds.argmin()} of the batch: {reason.format(*details)}")


def expect(holds: object, reason: str, *details: object) -> None:
    """Refuse input that is not well formed, or is past a limit."""
    if not holds:
        raise Malformed(reason.format(*details))


def agree(stated: Any, derived: Any) -> None:
    """An answer is, field by field, the one that the rules derive from the evidence."""
    for field, x, y in zip(derived._fields, stated, derived):
        require(x == y, "the evidence gives another value of {}", field)

"""Numbers and users' labels as people read them, in the terminal and in plots."""

import json
import re
from collections.abc import Mapping, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from unicodedata import category, east_asian_width

from certificates.numbers import write

_HARMLESS = "\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def decimal(x: Fraction | int, digits: int = 6) -> str:
    """`x` rounded to significant digits. No float is involved, so any magnitude works."""
    context = Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN)
    rounded = context.divide(Decimal(write(x.numerator)), Decimal(write(x.denominator))).normalize(context)
    return format(rounded, "f" if -5 < rounded.adjusted() < digits else "e")


def with_decimal(x: Fraction | int) -> str:
    """The exact value and its decimal, as in "2/3 (0.666667)". A short integer stands alone."""
    exact = write(x)
    return exact if x.denominator == 1 and len(exact) < 10 else f"{exact} ({decimal(x)})"


def plain(text: str) -> str:
    """Spell out control characters, so that a label cannot move the cursor or recolour the terminal."""
    return "".join(c if c.isprintable() or c in _HARMLESS else repr(c)[1:-1] for c in text)


def _columns(text: str) -> int:
    """On the screen, a letter may take two columns, and an accent none."""
    return sum(1 + (east_asian_width(c) in ("W", "F")) for c in text if category(c) not in ("Mn", "Me", "Cf"))


def aligned(labels: Sequence[str]) -> list[str]:
    """Plain labels, padded to one width."""
    shown = list(map(plain, labels))
    width = max(map(_columns, shown))
    return [text + " " * (width - _columns(text)) for text in shown]


def markdown(text: str) -> str:
    """Plain text that Markdown shows as it is: "a*b*c" keeps its stars."""
    return re.sub(r"[\\`*_\[\]<>|$~&#]", r"\\\g<0>", plain(text))


def fields(record: Mapping[str, object]) -> list[str]:
    """One line for each field of JSON data."""
    return [f"{name} = {json.dumps(value)}".replace('"', "") for name, value in record.items()]

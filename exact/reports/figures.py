"""What all plots share: exact numbers as coordinates, and figures as the bytes of an image file."""

import warnings
from fractions import Fraction
from io import BytesIO
from math import floor, log10
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from certificates.numbers import write
from exact.text import decimal

FORMATS = "png", "svg", "pdf"


class Scale(NamedTuple):
    """Shows x as (x - origin) / 10^power, so that floats can tell any problem's points apart."""

    origin: Fraction
    power: int

    @classmethod
    def spanning(cls, low: Fraction, high: Fraction) -> "Scale":
        origin = low if 0 < (high - low) * 10**4 < abs(low) else Fraction(0)
        size = max(abs(low - origin), abs(high - origin)) or Fraction(1)
        power = floor(log10(size.numerator) - log10(size.denominator))
        return cls(origin, power if abs(power) > 4 else 0)

    def __call__(self, x: Fraction) -> float:
        return float((x - self.origin) / Fraction(10) ** self.power)

    def label(self, quantity: str) -> str:
        shift = f" above its minimum of {brief(self.origin)}" if self.origin else ""
        unit = f", in units of 1e{self.power}" if self.power else ""
        return f"{quantity}{shift}{unit}"


def brief(x: Fraction) -> str:
    return exact if len(exact := write(x)) <= 9 else f"\N{ALMOST EQUAL TO}{decimal(x)}"


def image_format(path: Path) -> str:
    if (suffix := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise ValueError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    return suffix


def render(figure: Figure, image_format: str) -> bytes:
    image = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a title's rare letter is drawn as a box
        figure.savefig(image, format=image_format, dpi=150)
    return image.getvalue()

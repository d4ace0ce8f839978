"""Matplotlib figures as the bytes of an image file."""

import warnings
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

FORMATS = "png", "svg", "pdf"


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

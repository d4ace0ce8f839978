"""One table, as Markdown, CSV, LaTeX or JSON data. Text stays text: no cell is read as markup or a formula."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import NamedTuple

from exact.text import markdown, plain


class Measure(NamedTuple):
    """A number that programs get as `value`, and people read as `text`."""

    value: float
    text: str


Item = str | int | Measure | None
Cell = Item | list[Item]


class Group(NamedTuple):
    """A column whose cells are lists. People read "1 / 2 / 3"; programs get a column for each part."""

    name: str
    parts: Sequence[str]

    def __str__(self) -> str:
        return self.name


class Table(NamedTuple):
    title: str
    columns: Sequence[str | Group]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


def _names(table: Table) -> list[str]:
    names: list[str] = []
    for column in table.columns:
        names += [f"{column} {part}" for part in column.parts] if isinstance(column, Group) else [column]
    return names


def _values(row: Sequence[Cell]) -> list[str | float | None]:
    items: list[Item] = []
    for cell in row:
        items += cell if isinstance(cell, list) else [cell]
    return [item.value if isinstance(item, Measure) else item for item in items]


def records(table: Table) -> list[dict[str, str | float | None]]:
    """The rows by column name, for JSON."""
    return [dict(zip(_names(table), _values(row), strict=True)) for row in table.rows]


def as_csv(table: Table) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(out := StringIO())
    for row in map(_values, [_names(table), *table.rows]):
        writer.writerow(f"'{x}" if isinstance(x, str) and re.match(r"\s*[-+=@]", x) else x for x in row)
    return out.getvalue()


def _shown(cell: Cell | Group) -> str:
    if isinstance(cell, list):
        return " / ".join(map(_shown, cell))
    return "" if cell is None else cell.text if isinstance(cell, Measure) else str(cell)


def _numeric(table: Table) -> list[bool]:
    """Which columns are aligned right."""
    return [any(not isinstance(row[j], str | None) for row in table.rows) for j in range(len(table.columns))]


def _markdown_text(cell: Cell | Group) -> str:
    return markdown(_shown(cell))


def as_markdown(table: Table) -> str:
    head, *body = ("| " + " | ".join(map(_markdown_text, row)) + " |" for row in (table.columns, *table.rows))
    rule = "|" + "".join("--:|" if right else "---|" for right in _numeric(table))
    blocks = f"### {_markdown_text(table.title)}", _markdown_text(table.note), "\n".join([head, rule, *body])
    return "\n\n".join(filter(None, blocks)) + "\n"


_GREEK = "alpha beta gamma delta epsilon eta theta kappa mu nu pi rho sigma tau phi omega"
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc"))
_LATEX = (
    {c: f"\\{c}" for c in "#$%&_{}"}
    | {c: f"{{{c}}}" for c in "[]*"}  # at the start of a row, these would be options of the line break
    | {c: f"{c}{{}}" for c in "-'!?"}  # no ligatures
    | {c: f"\\texttt{{\\char{ord(c)}}}" for c in '"`^~'}
    | {"\\": r"\textbackslash{}", "|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}"}
    | {unicodedata.lookup(f"GREEK SMALL LETTER {name}"): f"$\\{name}$" for name in _GREEK.split()}
)


def _latex_character(c: str) -> str:
    """A character that pdflatex's standard fonts lack is shown by its code point."""
    if c in _LATEX or c.isascii():
        return _LATEX.get(c, c)
    letter, *marks = list(unicodedata.normalize("NFD", c))
    if letter.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"(U+{ord(c):04X})"


def _latex_text(cell: Cell | Group) -> str:
    return "".join(map(_latex_character, plain(_shown(cell))))


def as_latex(table: Table) -> str:
    """For \\input into a document that loads booktabs and longtable."""
    head, *body = (" & ".join(map(_latex_text, row)) + r" \\" for row in (table.columns, *table.rows))
    caption = _latex_text(f"{table.title}. {table.note}".strip())
    lines = [
        rf"\begin{{longtable}}{{{''.join('lr'[right] for right in _numeric(table))}}}",
        rf"\caption[{{{_latex_text(table.title)}}}]{{{caption}}} \\",
        rf"\toprule {head} \midrule \endfirsthead",
        rf"\toprule {head} \midrule \endhead",
        r"\bottomrule \endfoot",
        *body,
        r"\end{longtable}",
    ]
    return "\n".join(lines) + "\n"


def latex_document(tables: Iterable[Table]) -> str:
    """A whole document, on pages wide enough for a dozen columns."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage[a4paper,landscape,margin=12mm,includefoot]{geometry}",
        r"\usepackage{booktabs,longtable}",
        r"\setlength{\LTcapwidth}{0.8\textwidth}\setlength{\tabcolsep}{4pt}",
        r"\begin{document}\scriptsize",
        *map(as_latex, tables),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


FORMATS = {"md": as_markdown, "csv": as_csv, "tex": as_latex}

"""Games as CSV, one line per joint action, in the forms that spreadsheets save."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from exact.games.game import Game, by_row
from exact.numbers import rationals

FIELDS = "row", "column", "row_payoff", "column_payoff"
HEADER_WITHIN = 100  # lines

_FIELD = {field.replace("_", ""): field for field in FIELDS}
# 1,234 and 1.234 are a thousand in one country and about one in another.
_GROUPED = re.compile(r"\D?[1-9][0-9]{0,2}[.,][0-9]{3}")


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str | None]  # None for a column that is not ours, such as notes

    def place(self, line: int, field: str) -> str:
        return f"line {line}, column {self.names.index(field) + 1} ({field})"


def _rows(lines: list[str], delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that has any, without padding or empty cells at the end."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line = first
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {line}: not valid CSV: {error}") from None


def _names(cells: list[str]) -> list[str | None]:
    return [_FIELD.get(re.sub(r"[\W_]", "", cell.lower())) for cell in cells]


def _find_header(lines: list[str]) -> _Header:
    """The first line that names all the fields. It shows the delimiter too."""
    best = _Header(1, ",", [])
    for (number, line), delimiter in product(enumerate(lines[:HEADER_WITHIN], 1), ",;\t|"):
        for _, cells in _rows([line[:10_000]], delimiter, number):
            if len({*_names(cells)} - {None}) > len({*best.names} - {None}):
                best = _Header(number, delimiter, _names(cells))
    if not best.names:
        raise ValueError(f"line 1: expected the header {','.join(FIELDS)}, then one line per joint action")
    for field in FIELDS:
        if (count := best.names.count(field)) != 1:
            fault = "repeats" if count else "lacks"
            raise ValueError(f"line {best.line}: the header {fault} {field!r}; expected {','.join(FIELDS)}")
    return best


def _joint_actions(lines: list[str], header: _Header) -> dict[tuple[str, str], tuple[int, str, str]]:
    """For each pair of labels, its line and its two payoffs."""
    positions, width = [header.names.index(field) for field in FIELDS], len(header.names)
    found: dict[tuple[str, str], tuple[int, str, str]] = {}
    for line, cells in _rows(lines[header.line :], header.delimiter, header.line + 1):
        if len(cells) == 1 and cells[0].startswith("#"):
            continue
        if len(cells) > width:
            hint = "; put quotes around a value that holds a comma" if header.delimiter == "," else ""
            raise ValueError(f"line {line}, column {width + 1}: more cells than the header has{hint}")
        cells += [""] * (width - len(cells))
        row, column, a, b = values = [cells[i] for i in positions]
        if "" in values:
            raise ValueError(f"{header.place(line, FIELDS[values.index('')])}: the cell is empty")
        if a[0].isalpha() and _names(values) == list(FIELDS):
            continue  # the header again, where two files were joined
        action = normalize("NFC", row), normalize("NFC", column)
        if action in found:
            raise ValueError(f"line {line}: {_describe(action)} is already on line {found[action][0]}")
        found[action] = line, a, b
    if not found:
        raise ValueError(f"line {header.line}: no joint action follows the header")
    return found


def _describe(action: tuple[str, str]) -> str:
    return "the joint action of row {!r:.40} and column {!r:.40}".format(*action)


def _ordered(labels: tuple[str, ...]) -> list[str]:
    """Numbered strategies by number, named ones as they first appear."""
    distinct = list(dict.fromkeys(labels))
    return sorted(distinct, key=int) if all(x.isdecimal() and len(x) < 19 for x in distinct) else distinct


def _with_decimal_points(payoffs: list[str], delimiter: str, place: Callable[[int], str]) -> list[str]:
    """Turn decimal commas into points, but only where the file shows that they do not group thousands."""
    commas, points = ([i for i, x in enumerate(payoffs) if mark in x] for mark in ",.")
    if commas and points:
        point = "and a point" if commas[0] in points else f"but {place(points[0])} has a point"
        raise ValueError(
            f"{place(commas[0])}: {payoffs[commas[0]]!r:.40} has a comma {point}; "
            "use one decimal mark, and no thousands separator"
        )
    doubtful = commas or (points if delimiter == ";" else [])
    if doubtful and all(_GROUPED.fullmatch(payoffs[i]) for i in doubtful):
        x = payoffs[doubtful[0]]
        raise ValueError(
            f"{place(doubtful[0])}: {x!r} is ambiguous; "
            f"write {x[:-4]}{x[-3:]} if it groups thousands, or {x}0 if it is a decimal"
        )
    return [x.replace(",", ".") if x.count(",") == 1 else x for x in payoffs]


def _title(lines: list[str], header: _Header) -> str:
    above = (line.strip(f'#" {header.delimiter}') for line in lines[: header.line - 1])
    return next((line for line in above if line and not line.startswith("sep=")), "")


def parse_csv(text: str) -> Game:
    lines = text.split("\n")
    header = _find_header(lines)
    found = _joint_actions(lines, header)
    rows, columns = map(_ordered, zip(*found))
    cells = []
    for action in product(rows, columns):
        if action not in found:
            # A mistyped label looks like this too, so say where each of the two comes from.
            row, column = (next(found[key][0] for key in found if key[i] == action[i]) for i in (0, 1))
            raise ValueError(
                f"{_describe(action)} is missing; line {row} names that row, and line {column} that column"
            )
        cells.append(found[action])

    def place(i: int) -> str:
        return header.place(cells[i // 2][0], FIELDS[2 + i % 2])

    payoffs = _with_decimal_points([x for _, a, b in cells for x in (a, b)], header.delimiter, place)
    values = rationals(payoffs, place).fractions()
    A, B = by_row(values[::2], len(columns)), by_row(values[1::2], len(columns))
    return Game(A, B, title=_title(lines, header), row_labels=rows, column_labels=columns)

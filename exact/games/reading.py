"""Game files, by their suffix."""

from pathlib import Path
from typing import Any

from exact.files import FilePath, check_keys, label, located, read_document, read_text
from exact.games.game import Game
from exact.games.nfg import parse_nfg
from exact.games.spreadsheet import parse_csv
from exact.numbers import entries

_PARSERS = {".nfg": parse_nfg, ".csv": parse_csv, ".tsv": parse_csv}
_LABELS = "row_labels", "column_labels"


def _from_document(document: dict[str, Any]) -> Game:
    check_keys(document, required=("A", "B"), optional=("title", *_LABELS))
    given = {key: value for key, value in document.items() if value is not None}
    labels = {
        key: [label(name, f"{key}[{i}]") for i, name in enumerate(entries(given[key], key))]
        for key in _LABELS
        if key in given
    }
    return Game(document["A"], document["B"], title=label(given.get("title", ""), "title"), **labels)


def read_game(path: FilePath) -> Game:
    """Read a Gambit .nfg, JSON, TOML or CSV file. Any fault is a ValueError that names the place."""
    suffix = Path(path).suffix.lower()
    if suffix in (".json", ".toml"):
        document = read_document(path)
        with located(path):
            return _from_document(document)
    if suffix not in _PARSERS:
        raise ValueError(f"{path}: expected a game file whose name ends in .nfg, .json, .toml, .csv or .tsv")
    text = read_text(path)
    with located(path):
        return _PARSERS[suffix](text)

"""Users' files: read exactly, and written whole or not at all."""

import json
import os
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from shutil import copymode
from typing import Any

from certificates.numbers import integer

MAX_BYTES = 2**28
MAX_TOML_DIGITS = 100_000  # tomllib converts integers itself, in quadratic time

_DEEP_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){100}""", re.MULTILINE
)

FilePath = str | os.PathLike[str]


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place, such as a file's name, before the message of any ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def read_text(path: FilePath) -> str:
    """A UTF-8 file's text, without a byte-order mark and with every line ending as a line feed."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path}: this is not UTF-8 text; save it with the encoding UTF-8") from None
    if len(text) > MAX_BYTES:
        raise ValueError(f"{path}: the file is larger than {MAX_BYTES >> 20} MiB, the limit")
    if not text or text.isspace():
        raise ValueError(f"{path}: the file is empty")
    return text


class Numeral(str):
    """A document's decimal number as it was written, for `exact.numbers` to read without rounding."""

    __slots__ = ()


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r:.40} appears more than once in one object")
    return mapping


def _json(text: str) -> Any:
    try:
        return json.loads(
            text, parse_float=Numeral, parse_constant=Numeral, parse_int=integer, object_pairs_hook=_unique
        )
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from None


def _toml(text: str) -> Any:
    if _DEEP_KEY.search(text):  # tomllib would take quadratic time and memory
        raise RecursionError
    # tomllib has no hook for integers, so CPython's limit on their digits is lifted around it.
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(MAX_TOML_DIGITS)
    try:
        return tomllib.loads(text, parse_float=lambda number: Numeral(number.replace("_", "")))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"not valid TOML: {error}") from None
    except ValueError:
        raise ValueError(f"an integer has more than {MAX_TOML_DIGITS:,} digits; put it in quotes") from None
    finally:
        sys.set_int_max_str_digits(limit)


def read_document(path: FilePath) -> dict[str, Any]:
    """A JSON or TOML file, by its suffix. It holds no float: numbers are `int` or `Numeral`."""
    parse = {".json": _json, ".toml": _toml}.get(Path(path).suffix.lower())
    if not parse:
        raise ValueError(f"{path}: expected a file whose name ends in .json or .toml")
    text = read_text(path)
    with located(path):
        try:
            document = parse(text)
        except RecursionError:
            raise ValueError("lists or tables are nested too deeply") from None
        if not isinstance(document, dict):
            raise ValueError("expected an object with named keys, in { }, at the top level")
    return document


def suggestion(word: str, known: Collection[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    spelling = {name.lower(): name for name in known}
    if close := get_close_matches(word[:100].lower(), spelling, n=1):
        return f"did you mean {spelling[close[0]]!r}?"
    return f"expected one of {', '.join(known)}"


def check_keys(mapping: object, required: Collection[str], optional: Collection[str] = ()) -> None:
    """Refuse a missing key, and an unknown one too: a misspelt option must not pass in silence."""
    if not isinstance(mapping, Mapping):
        raise ValueError(f"expected a table with the keys {', '.join([*required, *optional])}")
    for key in mapping:
        if key not in required and key not in optional:
            raise ValueError(f"unknown key {key!r:.40}; {suggestion(str(key), [*required, *optional])}")
    for key in required:
        if key not in mapping:
            raise ValueError(f"the key {key!r} is missing")


def _same(a: Path, b: Path) -> bool:
    return a.samefile(b) if a.exists() and b.exists() else os.path.realpath(a) == os.path.realpath(b)


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path] = ()) -> None:
    """Before any long work, refuse each option's path if it has no folder or names a file in use."""
    taken = [("the input file", path) for path in inputs]
    for option, path in outputs.items():
        if path is None:
            continue
        if path.is_dir():
            raise ValueError(f"{option}: {path} is a folder; name a file")
        if not path.parent.is_dir():
            raise ValueError(f"{option}: the folder {path.parent} does not exist")
        for role, other in taken:
            if _same(path, other):
                raise ValueError(f"{option}: {path} is {role}; choose another name")
        taken.append((f"also the file of {option}", path))


def write_atomically(path: FilePath, data: str | bytes) -> None:
    """Write a file so that an interrupt or a full disk leaves the old one as it was."""
    content = data.encode() if isinstance(data, str) else data
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(content)  # a pipe or a device must not be replaced by a file
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise OSError(
            error.errno, error.strerror, os.fspath(path)
        ) from None  # name the user's file, not the draft


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

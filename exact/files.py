"""Users' files: read exactly, and written whole or not at all."""

import json
import os
import re
import signal
import sys
import threading
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from shutil import copymode
from typing import Any

from certificates.numbers import integer, write

MAX_BYTES = 2**28
MAX_TOML_DIGITS = 100_000  # tomllib converts integers itself, in quadratic time
SHORT_BITS = 14_000  # Python refuses to print more than 4,300 digits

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
    """A document's decimal or very long number as text, for `exact.numbers` to read without rounding."""

    __slots__ = ()


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r:.40} appears more than once in one object")
    return mapping


def _printable(value: Any) -> Any:
    """Spell each very long integer as a Numeral, since a message may need to show it."""
    if type(value) is int:
        return Numeral(write(value)) if value.bit_length() > SHORT_BITS else value
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    return list(map(_printable, value)) if isinstance(value, list) else value


def _json_integer(digits: str) -> Any:
    return int(digits) if len(digits) < 600 else _printable(integer(digits))


def _near(text: str, line: int, column: int) -> str:
    """The cause of a syntax error, such as a no-break space or a curly quote, is often hard to see in an editor."""
    at = len(text) - len(text.split("\n", line - 1)[-1]) + column - 1
    return f", near {re.sub(' +', ' ', text[max(0, at - 12) : at + 12])!a}"


def _json(text: str) -> Any:
    try:
        return json.loads(
            text,
            parse_float=Numeral,
            parse_constant=Numeral,
            parse_int=_json_integer,
            object_pairs_hook=_unique,
        )
    except json.JSONDecodeError as error:
        line, column, cause = error.lineno, error.colno, error.msg.removesuffix(" at")
        raise ValueError(
            f"line {line}, column {column}: not valid JSON: {cause}{_near(text, line, column)}"
        ) from None


def _toml(text: str) -> Any:
    if _DEEP_KEY.search(text):  # tomllib would take quadratic time and memory
        raise RecursionError
    # tomllib has no hook for integers, so CPython's limit on their digits is lifted around it.
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(MAX_TOML_DIGITS)
    try:
        return _printable(tomllib.loads(text, parse_float=lambda number: Numeral(number.replace("_", ""))))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+), column (\d+)\)$", str(error))
        near = _near(text, int(place[1]), int(place[2])) if place else ""
        raise ValueError(f"not valid TOML: {error}{near}") from None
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


def label(value: object, place: str) -> str:
    """A name in a document. A number counts, as in `title = 2024`."""
    if not isinstance(value, str) and not (type(value) is int and abs(value) < 2**64):
        raise ValueError(f"{place}: expected text in quotes")
    return str(value)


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


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C until the block has ended."""
    usual, pressed = signal.getsignal(signal.SIGINT), []
    if usual is None or threading.current_thread() is not threading.main_thread():
        yield  # only the main thread is ever interrupted
        return
    signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _blaming(path: FilePath) -> Iterator[None]:
    """Name the user's file in an error, not its draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _draft(draft: Path, target: Path, content: bytes) -> None:
    with open(draft, "xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        copymode(target, draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):  # it has been moved into place, or could not be made
        draft.unlink()


def write_together(files: Mapping[Path, str | bytes]) -> None:
    """Write the files of one result. An interrupt or a full disk leaves all the old ones, or all the new."""
    with ExitStack() as cleanup:
        moves = []
        for path, data in files.items():
            content = data.encode() if isinstance(data, str) else data
            with _blaming(path):
                if path.exists() and not path.is_file():
                    path.write_bytes(content)  # a pipe or a device must not be replaced by a file
                    continue
                target = Path(os.path.realpath(path))
                draft = target.with_name(f".{os.urandom(8).hex()}.part")
                cleanup.callback(_discard, draft)
                _draft(draft, target, content)
                moves.append((path, draft, target))
        with uninterrupted():
            for path, draft, target in moves:
                with _blaming(path):
                    draft.replace(target)


def write_atomically(path: FilePath, data: str | bytes) -> None:
    """Write a file so that an interrupt or a full disk leaves the old one as it was."""
    write_together({Path(path): data})

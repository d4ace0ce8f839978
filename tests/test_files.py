"""Reading documents exactly, and writing files whole."""

import errno
import os
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from exact import files
from exact.files import check_keys, check_outputs, read_document, read_text, write_atomically
from exact.numbers import rational


def saved(folder: Path, name: str, content: str | bytes) -> Path:
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def test_text_loses_its_byte_order_mark_and_carriage_returns(tmp_path: Path) -> None:
    assert read_text(saved(tmp_path, "a", b"\xef\xbb\xbfcaf\xc3\xa9\r\nb\rc")) == "café\nb\nc"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "café".encode("cp1252"), "not UTF-8"),
        ("a.json", "{}".encode("utf-16"), "not UTF-8"),
        ("a.toml", " \n", "the file is empty"),
        ("a.yaml", "x: 1", "ends in .json or .toml"),
        ("a.json", '{"x": 1,\n "y" 2}', "line 2, column 6: not valid JSON"),
        ("a.json", '{"x": {"k": 1, "j": 2, "k": 3}}', "'k' appears more than once"),
        ("a.json", "[1]", "at the top level"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"x": ' + "1" * 1_000_001 + "}", "more than 1,000,000 digits"),
        ("a.toml", "x = 1\ny = ?", "line 2, column 5"),
        ("a.toml", "x = 1\nx = 2", "not valid TOML"),
        ("a.toml", "x = " + "[" * 100_000, "nested too deeply"),
        ("a.toml", "x = " + "1" * 100_001, "put it in quotes"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_bad_documents(tmp_path: Path, name: str, content: str | bytes, message: str) -> None:
    path = saved(tmp_path, name, content)
    with pytest.raises(ValueError, match=message) as caught:
        read_document(path)
    assert str(caught.value).startswith(f"{path}: ")


def test_absent_and_oversized_files(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(ValueError, match="absent: No such file"):
        read_text(tmp_path / "absent")
    monkeypatch.setattr(files, "MAX_BYTES", 4)
    assert read_text(saved(tmp_path, "a", "1234")) == "1234"
    with pytest.raises(ValueError, match="the limit"):
        read_text(saved(tmp_path, "a", "12345"))


@pytest.mark.parametrize(("name", "form"), [("a.json", '{{"x": {}}}'), ("a.TOML", "x = {}")])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1000000000000000000000001", Fraction(10**24 + 1, 10**25)),
        ("-1e400", -(10**400)),
        ("9" * 5000, 10**5000 - 1),
    ],
    ids=["precise", "large", "long"],
)
def test_numbers_stay_exact(tmp_path: Path, name: str, form: str, text: str, value: Fraction) -> None:
    limit = sys.get_int_max_str_digits()
    assert rational(read_document(saved(tmp_path, name, form.format(text)))["x"], "x") == value
    assert sys.get_int_max_str_digits() == limit


def test_toml_digit_groups(tmp_path: Path) -> None:
    assert rational(read_document(saved(tmp_path, "a.toml", "x = +1_000.5"))["x"], "x") == Fraction(2001, 2)


@pytest.mark.parametrize(
    ("mapping", "message"),
    [
        ({"A": 1, "titel": 2}, "unknown key 'titel'; did you mean 'title'"),
        ({"a": 1}, "did you mean 'A'"),
        ({"A": 1, "zzz": 2}, "expected one of A, title"),
        ({"title": 1}, "'A' is missing"),
        ([1], "expected a table"),
    ],
)
def test_keys(mapping: object, message: str) -> None:
    check_keys({"A": 1}, ["A"], ["title"])
    with pytest.raises(ValueError, match=message):
        check_keys(mapping, ["A"], ["title"])


def test_outputs_that_would_destroy_a_file_in_use(tmp_path: Path) -> None:
    source, new = saved(tmp_path, "in", "x"), tmp_path / "new"
    (tmp_path / "link").symlink_to(source)
    check_outputs({"--a": new, "--b": None}, [source])
    for path, message in [
        (tmp_path / "link", "is the input file"),
        (new, "also the file of --a"),
        (tmp_path, "is a folder"),
        (tmp_path / "absent" / "out", "does not exist"),
    ]:
        with pytest.raises(ValueError, match=f"--b: .*{message}"):
            check_outputs({"--a": new, "--b": path}, [source])


def test_writing_keeps_links_and_permissions(tmp_path: Path) -> None:
    target, link = saved(tmp_path, "target", "old"), tmp_path / "link"
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, "é")
    assert target.read_bytes() == b"\xc3\xa9"
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o640


def test_writing_into_a_pipe(tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"data")
        assert reader.read() == b"data"


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_failed_write_leaves_the_old_file(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, failure: BaseException
) -> None:
    def fail(descriptor: int) -> None:
        raise failure

    path = saved(tmp_path, "result", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_atomically(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]

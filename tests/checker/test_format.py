"""The written form of certificates, and the command that checks files."""

import io
import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from forging import edited, verdict

from certificates import Malformed, check, command, describe, dumps, loads, numbers
from certificates.numbers import Vector, integer, read, share, vector, write
from certificates.records import conforms, decode
from exact import maximin

STORED = {path.stem[3:]: path for path in sorted((Path(__file__).parents[1] / "stored").glob("*.json"))}
DOCUMENTS = {name: json.loads(path.read_text()) for name, path in STORED.items()}


@pytest.mark.parametrize("name", STORED)
def test_stored_certificates_still_open(name):
    check(certificate := loads(STORED[name].read_bytes()))
    assert dumps(certificate) == STORED[name].read_text()


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("maximin", {"note": "x"}, "unknown field 'note'"),
        ("optimal", {"problem": {}}, "linprog.problem: missing field 'A_eq'"),
        *(("maximin", {"version": v}, f"version 1, not {v}") for v in (0, 2)),
        ("maximin", {"version": True}, "version: True has the wrong type"),
        *(("maximin", {"kind": kind}, "unknown kind") for kind in ("a", "z", None)),
        *(("maximin", {"format": text}, "not a certificate") for text in ("a", "z")),
        *(("maximin", {"value": v}, "maximin.value: expected a rational") for v in (
            0.5, 1, None, "1/0", "1/-2", "0.5", " 1", "1 ", "1_0", "\u0661", "/2", "")),
        *(("maximin", {"strategy.0": v}, "maximin.strategy: expected a rational") for v in (1, [], "x")),
        *(("maximin", {key: v}, f"{key}: {v!r} has the wrong type") for key in ("strategy", "A") for v in ("01", {})),
        ("maximin", {"strategy": {"nums": [1], "den": 1}}, "wrong type"),
        ("maximin", {"A.1.0": 0}, "maximin.A[1][0]: "),
        *(("bargain", {"payoff": v}, "wrong type or length") for v in (["1"], ["1"] * 3, "11")),
        ("bargain", {"payoff.1": 1}, "bargain.payoff[1]: "),
        ("optimal", {"problem": []}, "wrong type"),
        ("optimal", {"status": 1}, "wrong type"),
        ("optimal", {"status": 1.5}, "wrong type"),
        ("contract", {"answer.attained": 1}, "wrong type"),
        ("contract", {"answer.action": True}, "wrong type"),
        *(("proof", {"point": v}, "wrong type") for v in ([], ["x", "1"])),
        ("relaxed", {"bargain": []}, "wrong type"),
        ("optimal", {"fun": "x"}, "linprog.fun: "),
        ("proof", {"point": {"x": 1}}, "proof.point.x: "),
    ],
)  # fmt: skip
def test_malformed(name, changes, reason):
    assert (said := verdict(DOCUMENTS[name], changes)).startswith("malformed") and reason in said


@pytest.mark.parametrize("field", ["format", "version", "kind", "value"])
def test_a_missing_or_repeated_field(field):
    others = json.dumps({key: value for key, value in DOCUMENTS["maximin"].items() if key != field})
    again = f', "{field}": {json.dumps(DOCUMENTS["maximin"][field])}'
    check(loads(others[:-1] + again + "}"))
    for text in others, others[:-1] + 2 * again + "}":
        with pytest.raises(Malformed):
            loads(text)


def test_what_is_no_certificate():
    steps = '{"rule": "", "args": [], "proof": [' * 400 + "]}" * 400
    deep = json.dumps(edited(DOCUMENTS["proof"], {"steps": ["here"]})).replace('"here"', steps)
    for text, reason in ("", "JSON"), ("[]", "format"), ("[" * 100_000, "JSON"), (deep, "too deeply"):
        with pytest.raises(Malformed, match=reason):
            loads(text)
    for call in check, describe, dumps:
        with pytest.raises(Malformed, match="a dict is not a certificate"):
            call(DOCUMENTS["maximin"])
    with pytest.raises(Malformed, match="wrong type"):
        check(loads(STORED["optimal"].read_text())._replace(fun=-22.0))


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        (int, [1], [True, 1.0, np.int64(1), None]),
        (F, [F(1, 2)], [1, 0.5, F(np.int64(1), np.int64(2)), F(np.int64(1), 2), F(1, np.int64(2))]),
        (Vector, [Vector([1], 1), Vector([], 2)], [Vector([1], 0), Vector([1], -1), Vector([1.0], 1), ([1], 1)]),
        (Vector, [], [Vector([1], 1.0), Vector([1.0], 1.0)]),
        (int | None, [1, None], ["1"]),
        (tuple[int, str], [(1, "a")], [(1,), (1, "a", 2), (1, 2), [1, "a"]]),
        (list[int], [[], [1, 2]], [(1,), [1, 2.0], {}]),
        (dict[str, int], [{}, {"a": 1}], [{1: 1}, {"a": 1, "b": 1.0}, []]),
    ],
)  # fmt: skip
def test_types_in_memory(schema, good, bad):
    assert all(conforms(schema, value) for value in good)
    assert not any(conforms(schema, value) for value in bad)


def test_rationals():
    assert [read(text) for text in ("-6/4", "007", "0/5")] == [F(-3, 2), 7, 0]
    assert [write(x) for x in (F(-3, 2), F(7), 0)] == ["-3/2", "7", "0"]
    assert decode(Vector, ["1/2", "0", "-1/3", "1/2", "2/4"], "v") == ([3, 0, -2, 3, 3], 6)
    assert vector([F(1, 4), F(3, 4)]) == ([1, 3], 4) and vector([]) == ([], 1)
    assert Vector([2, 0], 4).fractions() == (F(1, 2), 0)


def test_long_answers_survive_text():
    result = maximin([[10**5000 + 1, 0], [0, 10**5000]])
    check(again := loads(dumps(result.certificate)))
    assert again.value == F((10**5000 + 1) * 10**5000, 2 * 10**5000 + 1)


def test_limits(monkeypatch):
    assert integer("0" * 999_999 + "7") == 7
    with pytest.raises(Malformed, match="limit"):
        integer("0" * 1_000_000 + "7")
    assert numbers.MAX_VECTOR_BITS == 512 * 2**20 * 8 and command.MAX_BYTES == 2**30
    monkeypatch.setattr(numbers, "MAX_VECTOR_BITS", 6)
    assert share([1, 1], [2, 3]) == ([3, 2], 6)
    assert share([1, 1] + [0] * 5000, [2, 3] + [1] * 5000).den == 6
    with pytest.raises(Malformed, match="limit"):
        share([1, 1], [2, 5])


def test_the_command(tmp_path, capsys, monkeypatch):
    good, bad, junk, missing = STORED["maximin"], tmp_path / "bad", tmp_path / "a\x1b", tmp_path / "none"
    bad.write_text(json.dumps(edited(DOCUMENTS["maximin"], {"value": "9"})))
    junk.write_text("{")
    said = describe(loads(good.read_text()))
    assert command.run([good], False) == 0 and capsys.readouterr() == (f"{good}: accepted. {said}\n", "")
    assert command.run([bad, good], False) == 1 and f"{bad}: rejected. reply" in capsys.readouterr().out
    assert command.run([good, junk, bad, missing], True) == 2
    out, err = capsys.readouterr()
    first, *rest = json.loads(out)["certificates"]
    assert first == {"file": str(good), "status": "accepted", "message": said}
    assert [entry["status"] for entry in rest] == ["unreadable", "rejected", "unreadable"]
    assert "a?: unreadable. not valid JSON" in err and "none: unreadable. No such file" in err
    for room, code in (0, 0), (-1, 2):
        monkeypatch.setattr(command, "MAX_BYTES", good.stat().st_size + room)
        assert command.run([good], True) == code


def test_a_certificate_must_be_about_the_given_game(tmp_path):
    game = loads(STORED["bargain"].read_text()).game
    m, n, A, _, den = game
    (value := tmp_path / "value.json").write_text(
        dumps(maximin([[F(a, den) for a in A[:n]], [F(a, den) for a in A[n:]]]).certificate)
    )
    others = [
        g for step in (1, -1) for g in (game._replace(A=[A[0] + step, *A[1:]]), game._replace(rows=m + step))
    ]
    for path in STORED["bargain"], STORED["relaxed"], value:
        assert command.run([path], True, game) == 0
        assert {command.run([path], True, other) for other in others} == {1}
    assert command.run([STORED["bargain"]], True, game._replace(B=A)) == 1
    assert command.run([STORED["optimal"]], True, game) == 1


@pytest.mark.parametrize("as_json", [False, True])
def test_a_full_disk_is_met_before_the_exit_code_is_set(as_json, monkeypatch):
    class Full(io.StringIO):
        def flush(self):
            raise OSError

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr("sys.stdout", Full())
        command.run([STORED["maximin"]], as_json)

"""A folder imports only what stands below it, and the checker stands alone."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
LAYERS = [
    ["numbers"],
    ["files", "text", "repeats"],
    ["lp"],
    ["games", "monitoring", "contracts", "prover"],
    ["sweeps", "population"],
    ["suite", "reports"],
    ["cli"],
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", HEIGHT)
def test_import_order(part):
    paths = [*(ROOT / "exact" / part).rglob("*.py"), *(ROOT / "exact").glob(f"{part}.py")]
    assert paths
    for path in paths:
        for other in {name.split(".")[1] for name in imports(path) if name.startswith("exact.")} - {part}:
            # The package's own public names come from the subjects.
            assert HEIGHT.get(other, HEIGHT["games"]) < HEIGHT[part], f"{path.name} imports {other}"


def test_every_part_has_a_layer():
    assert {path.stem for path in (ROOT / "exact").iterdir() if path.stem[0] != "_"} == {*HEIGHT, "py"}


@pytest.mark.parametrize("path", sorted((ROOT / "certificates").glob("*.py")), ids=lambda path: path.name)
def test_the_checker_stands_alone(path):
    allowed = {*sys.stdlib_module_names, "flint", "numpy"} - {"pickle", "random"}
    assert {name.split(".")[0] for name in imports(path)} <= allowed
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        assert not isinstance(node, ast.Assert)
        assert not (isinstance(node, ast.Name) and node.id in ("eval", "exec", "float"))
        assert not (isinstance(node, ast.Constant) and isinstance(node.value, float))


@pytest.mark.parametrize(
    ("code", "old", "new"), [(0, "", ""), (1, '"advantage": "', '"advantage": "1'), (2, "{", "")]
)
def test_the_checker_runs_alone_and_without_asserts(tmp_path, code, old, new):
    (tmp_path / "c.json").write_text((ROOT / "tests/stored/v1-bargain.json").read_text().replace(old, new))
    command = [sys.executable, "-O", "-X", "importtime", "-m", "certificates", tmp_path / "c.json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == code
    assert " exact" not in done.stderr and "Traceback" not in done.stderr


def test_the_trust_page_counts_every_line():
    page = (ROOT / "docs/trust.md").read_text(encoding="utf-8")
    left = {path.stem: len(path.read_bytes().splitlines()) for path in (ROOT / "certificates").glob("*.py")}
    rows = re.findall(r"\| (`\w+`(?:, `\w+`)*).*\| (\d+) \|", page)
    for names, lines in rows:
        assert sum(left.pop(name) for name in re.findall(r"\w+", names)) == int(lines)
    assert left.keys() == {"writing", "__init__", "__main__"}
    assert f"{sum(int(lines) for _, lines in rows):,} lines" in page

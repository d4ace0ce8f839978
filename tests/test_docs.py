"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CONSOLE = re.compile(r"^\$ (.*?)(?: +# exits (\d).*)?\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    """A console line must exit 0, unless it ends in a comment such as `# exits 1`, and print what is shown."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    for line, code, shown in CONSOLE.findall(text):
        words = shlex.split(line.removeprefix("python -m "))
        done = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True)
        assert done.returncode == int(code or 0), line + done.stderr
        assert doctest.OutputChecker().check_output(f"...{shown}...", done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed
    for target in re.findall(r"\]\(([\w./-]+\.\w+)(?:#[^)]*)?\)", text):
        assert (page.parent / target).exists(), target

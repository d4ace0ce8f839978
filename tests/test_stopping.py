"""Ctrl-C and a full disk leave the old files, one message at most, and no process behind."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from exact.cli.commands import app
from exact.files import write_together
from exact.reports import bit_lengths, peers, running_times, timing

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
# Each command, and old files in its way. The fault strikes when it has drafted as many new ones.
COMMANDS = {
    "solve chicken.toml --certificate a.json --plot a.svg": ["a.json", "a.svg"],
    "monitoring spam.toml --certificate a.json --plot a.svg": ["a.json", "a.svg"],
    "contract jump.toml --certificate a.json --plot a.svg": ["a.json", "a.svg"],
    "verify pair-divergence --index a.md --junit a.xml": ["a.md", "a.xml"],
    "prove cited.toml --junit a.xml": ["a.xml"],
    "prove claims.toml --out .": ["pair-divergence.json"],
    "simulate small.toml --runs 2 --plot a.svg": ["a.svg"],
    "sweep --shape 1x1 --grid 1 --eta 1/8 --resume .": ["not-a-shard"],
    "tables --out .": ["tables.tex", "peers.md", "peers.csv"],
}
FAULTS = {
    130: KeyboardInterrupt(),
    2: OSError(errno.ENOSPC, "No space left on device"),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "small.toml").write_text('N = 1\nT = 8\ntypes = [{mass = 1, family = "null"}]')
    (tmp_path / "cited.toml").write_text('claim = [{id = "a", cited = "a book"}]')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(timing, "pin", bool)
    monkeypatch.setattr(timing, "ONE_THREAD", {})
    monkeypatch.setattr(timing, "SAMPLE", 1e-9)
    monkeypatch.setattr(peers, "installed", lambda name: False)
    monkeypatch.setattr(bit_lengths, "QUICK", bit_lengths.Scope([(2, 2)], [3], [4], [2], [1], [4, 100], 1))
    monkeypatch.setattr(running_times, "QUICK", running_times.Scope([2, 3], [4, 8], 1, 1, 60))
    monkeypatch.setattr(running_times, "FIT_FROM", 2)
    monkeypatch.setattr("exact.reports.figures.render", lambda *_: b"new")  # drawing is slow
    return tmp_path


@pytest.mark.parametrize("code", FAULTS)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_fault_changes_no_file(folder, monkeypatch, command, code):
    def fsync(descriptor):
        if next(writes) == len(COMMANDS[command]):
            raise FAULTS[code]

    for name in COMMANDS[command]:
        Path(name).write_text('an old "exact-games certificate"')
    writes, before = count(1), {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(os, "fsync", fsync)
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == code
    assert result.stderr.count("\n") == result.stderr.count("No space left") == (code == 2)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_ctrl_c_waits_until_all_files_are_in_place(tmp_path, monkeypatch):
    def replace(draft, target):
        os.replace(draft, target)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, "replace", replace)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            write_together({tmp_path / "a": "new", tmp_path / "b": "new"})
    finally:
        signal.signal(signal.SIGINT, usual)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "new", "b": "new"}


def start(*arguments, before="", **options):
    script = "import signal, sys, time\nsignal.signal(2, signal.default_int_handler)\n"
    script += f"from exact.cli import main\n{before}\nmain()"
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.Popen(
        [sys.executable, "-c", script, *arguments], stderr=subprocess.PIPE, text=True, env=buffered, **options
    )


LANDINGS = {
    "an import": "signal.raise_signal(2)",
    "a library that raises its own error": "try: signal.raise_signal(2)\n        finally: raise ImportError",
    "a finaliser": "type('', (), {'__del__': lambda _: signal.raise_signal(2)})(); time.sleep(60)",
}


@pytest.mark.parametrize("place", LANDINGS)
def test_ctrl_c_during_start_up(place):
    hook = f"def hook(event, about):\n    if event == 'import' and about[0] == 'typer':\n        {LANDINGS[place]}"
    process = start("--help", before=f"{hook}\nsys.addaudithook(hook)")
    assert (process.communicate(timeout=50)[1], process.returncode) == ("", 130)


def test_workers_that_are_still_starting_leave_ctrl_c_to_the_parent():
    process = start("sweep", "--grid=2", "--eta=1/64", "--jobs=2", start_new_session=True)
    workers = []
    while len(workers) < 2:
        assert process.poll() is None
        time.sleep(0.01)
        children = psutil.Process(process.pid).children()
        workers = [child for child in children if "popen_loky" in " ".join(child.cmdline())]
    for _ in range(10):  # each moment of their imports
        time.sleep(0.02)
        for worker in workers:
            worker.send_signal(signal.SIGINT)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=100)[1], process.returncode) == ("", 130)
    assert not any(worker.is_running() for worker in workers)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments", [["--help"], ["solve", EXAMPLES / "chicken.toml"]], ids=["help", "solve"]
)
def test_standard_output_on_a_full_disk(arguments):
    with open("/dev/full", "w") as full:
        process = start(*arguments, stdout=full)
    assert (process.communicate()[1], process.returncode) == ("error: No space left on device\n", 2)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "code"), [(">/dev/full 2>&1", 2), (">&-", 0)])
def test_nowhere_to_print(redirection, code):
    script = f'PYTHONUNBUFFERED= "$0" -m exact monitoring "$1" {redirection}'
    assert subprocess.run(["sh", "-c", script, sys.executable, EXAMPLES / "spam.toml"]).returncode == code

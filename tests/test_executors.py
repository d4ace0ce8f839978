"""However a sweep is run, stopped or damaged, it gives one result."""

import json
import shutil
import subprocess
import sys
import time
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

from exact.sweeps.executors import executor

SWEEP = [sys.executable, "-m", "exact", "sweep", "--grid", "2", "--eta", "1/64", "--bound", "5", "--json"]


def start(*options):
    return subprocess.Popen(
        [*SWEEP, *map(str, options)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def result(process):
    out, err = process.communicate(timeout=200)
    assert process.returncode == 1, err
    return json.loads(out)


def wait_for_a_shard(folder, process):
    while not list(folder.glob("shard-*.json")):
        assert process.poll() is None
        time.sleep(0.002)


@pytest.fixture(scope="module")
def expected():
    return result(start("--jobs", 1))


def test_two_processes(expected):
    assert result(start("--jobs", 2)) == expected


def test_killed_and_resumed(expected, tmp_path):
    process = start("--jobs", 1, "--resume", tmp_path)
    wait_for_a_shard(tmp_path, process)
    process.kill()
    process.communicate()
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.glob("shard-*.json")}
    assert result(start("--jobs", 2, "--resume", tmp_path)) == expected
    shards = sorted(tmp_path.glob("shard-*.json"))
    assert len(kept) < len(shards) and all(path.stat().st_mtime_ns == when for path, when in kept.items())
    shards[5].unlink()
    assert result(start("--resume", tmp_path)) == result(start("--resume", tmp_path)) == expected

    other = start("--resume", tmp_path, "--relaxation", 3)
    assert "other parameters" in other.communicate()[1] and other.returncode == 2
    shards[3].write_text(shards[3].read_text()[:-9])
    damaged = start("--resume", tmp_path)
    assert shards[3].name in damaged.communicate()[1] and damaged.returncode == 2


def workers_of(process):
    return [
        child for child in psutil.Process(process.pid).children() if "popen_loky" in " ".join(child.cmdline())
    ]


def test_a_lost_process(expected, tmp_path):
    process = start("--jobs", 2, "--resume", tmp_path)
    wait_for_a_shard(tmp_path, process)
    workers_of(process)[0].kill()
    assert result(process) == expected


def test_workers_do_not_outlive_a_killed_sweep(tmp_path):
    process = start("--jobs", 2, "--resume", tmp_path)
    wait_for_a_shard(tmp_path, process)
    workers = workers_of(process)
    process.kill()
    process.communicate(timeout=60)  # the pipes close only when the workers have gone
    assert len(workers) == 2


def test_a_cluster_that_loses_a_worker(expected, tmp_path):
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert result(start("--scheduler", cluster.scheduler_address)) == expected
        victim = psutil.Process(min(client.run(lambda: psutil.Process().pid).values()))
        process = start("--scheduler", cluster.scheduler_address, "--resume", tmp_path)
        wait_for_a_shard(tmp_path, process)
        victim.kill()
        assert result(process) == expected


def test_tasks_are_drawn_only_as_needed():
    tasks = count()
    with executor(2) as workers:
        assert list(islice(workers.map(abs, tasks), 30)) == list(range(30))
    assert next(tasks) < 50


def test_stored_shards_still_open(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "stored" / "v1-shards", tmp_path / "shards")
    options = "--shape", "1x2", "--grid", 1, "--bound", 0, "--eta", "1/8"
    assert result(start(*options, "--resume", folder)) == result(start(*options))

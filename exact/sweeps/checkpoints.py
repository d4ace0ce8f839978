"""Finished shards, kept in a folder: one JSON file each, written whole or not at all."""

import json
from pathlib import Path
from typing import NamedTuple

from certificates.numbers import write
from certificates.records import decode, parse
from certificates.stability import Sweep, Tally
from certificates.writing import encode
from exact.files import located, write_atomically

FORMAT, VERSION = "exact-games shard", 1


class Shard(NamedTuple):
    format: str
    version: int
    sweep: Sweep
    tally: Tally


class Checkpoints:
    def __init__(self, folder: Path, sweep: Sweep) -> None:
        if folder.exists() and not folder.is_dir():
            raise ValueError(f"--resume: {folder} is not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.sweep = folder, sweep
        # Reading them all now refuses a foreign or damaged one before any work is done.
        self.pairs = sum(self._read(path).pairs for path in folder.glob("shard-*.json"))

    def _path(self, start: int) -> Path:
        return self.folder / f"shard-{start}.json"

    def _read(self, path: Path) -> Tally:
        with located(f"{path} is not a usable shard; delete it to compute it again"):
            shard: Shard = decode(Shard, parse(path.read_bytes()), "shard")
            if shard[:2] != (FORMAT, VERSION) or path != self._path(shard.tally.start):
                raise ValueError("it has another format, or has been renamed")
        if shard.sweep != self.sweep:
            (m, n, grid), *numbers = shard.sweep
            options = "--shape {}x{} --grid {} --eta {} --relaxation {} --bound {}"
            made = options.format(m, n, grid, *map(write, numbers))
            raise ValueError(f"--resume: {self.folder} was made with other parameters: {made}")
        return shard.tally

    def __contains__(self, start: int) -> bool:
        return self._path(start).exists()

    def load(self, start: int) -> Tally:
        return self._read(self._path(start))

    def save(self, tally: Tally) -> None:
        write_atomically(
            self._path(tally.start), json.dumps(encode(Shard(FORMAT, VERSION, self.sweep, tally)))
        )

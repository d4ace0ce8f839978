"""Wall-clock times of whole commands, start-up and file reading included, as a Markdown table."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def seconds(arguments: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    rng = Random(0)
    payoffs = " ".join(str(rng.getrandbits(8)) for _ in range(2 * 400 * 400))
    commands = {
        "`exact --help`": ["-m", "exact", "--help"],
        "`exact solve`, 2x2": ["-m", "exact", "solve", str(EXAMPLES / "chicken.toml")],
        "`read_game`, 400x400 .nfg": ["-c", "import exact; exact.read_game('big.nfg')"],
        "`exact solve --certificate`, 400x400 .nfg": [
            "-m",
            "exact",
            "solve",
            "big.nfg",
            "--certificate",
            "c.json",
        ],
        "`exact check` on that certificate": ["-m", "exact", "check", "c.json"],
        "`exact verify`": ["-m", "exact", "verify"],
    }
    print("| command | time |\n|---|--:|")
    with TemporaryDirectory() as name:
        (Path(name) / "big.nfg").write_text(f'NFG 1 R "" {{ "1" "2" }} {{ 400 400 }}\n{payoffs}\n')
        for label, arguments in commands.items():
            print(
                f"| {label} | {median(seconds(arguments, Path(name)) for _ in range(3)):.2f} s |", flush=True
            )


if __name__ == "__main__":
    main()

import argparse
from pathlib import Path

from .command import run

parser = argparse.ArgumentParser(prog="python -m certificates", description="Check certificates.")
parser.add_argument("paths", metavar="CERT", nargs="+", type=Path)
parser.add_argument("--json", action="store_true", help="print the verdicts as JSON")
arguments = parser.parse_args()
raise SystemExit(run(arguments.paths, arguments.json))

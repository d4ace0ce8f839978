import argparse
import os
import signal
import sys
from pathlib import Path

from .command import run

signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is written, so Ctrl-C needs no clean-up
parser = argparse.ArgumentParser(prog="python -m certificates", description="Check certificates.")
parser.add_argument("paths", metavar="CERT", nargs="+", type=Path)
parser.add_argument("--json", action="store_true", help="print the verdicts as JSON")
arguments = parser.parse_args()
try:
    sys.exit(run(arguments.paths, arguments.json))
except OSError as error:  # a full disk must not look like a rejection
    print(f"error: {error.strerror}", file=sys.stderr)
    os._exit(2)

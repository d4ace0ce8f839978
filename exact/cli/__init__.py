"""The `exact` command. This file loads nothing slow, so that Ctrl-C is in hand from the start."""

import os
import sys
from contextlib import suppress
from io import TextIOWrapper

from exact.cli.interrupts import quiet_interrupts


def main() -> None:
    with quiet_interrupts():
        from exact.cli.commands import app

        if isinstance(sys.stdout, TextIOWrapper):
            # The terminal may lack a label's letters. Line by line, a full disk is met while the command runs.
            sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
        try:
            app(prog_name="exact")
        except OSError as error:  # from printing the help, or a message
            with suppress(OSError):
                print(f"error: {error.strerror}", file=sys.stderr)
            sys.exit(2)
        finally:
            _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """The failure has set the exit code. Python would try again as it exits, and change that code."""
    for stream in filter(None, [sys.stdout, sys.stderr]):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

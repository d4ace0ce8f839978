"""What all commands share: results on standard output, progress and errors on standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certificates.numbers import write
from certificates.verdict import Malformed, Rejected
from exact.text import plain

if TYPE_CHECKING:
    from rich.console import Console

JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
CertificateOption = Annotated[Path | None, typer.Option(metavar="OUT", help="Save the certificate.")]
JobsOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=1024, help="Processes. Default: all cores.")
]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def _spell(value: object) -> str:
    if isinstance(value, Fraction):
        return write(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def print_json(document: object) -> None:
    """Print a result, with each Fraction as "p/q" or "p"."""
    print(json.dumps(document, indent=2, default=_spell))


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that takes strings literally: style with `rich.text.Text`, never with markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Yields the function that advances it."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    screen = console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
        # Rich would send piped results to the bar's stream.
        redirect_stdout=sys.stdout is not None and sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(plain(description), total=total)
        yield lambda steps: bar.advance(task, steps)


def _stop(message: str, code: int) -> typer.Exit:
    print(f"error: {plain(message)}", file=sys.stderr)
    return typer.Exit(code)


@contextmanager
def errors_as_messages() -> Iterator[None]:
    """End a command with one line and exit code 2 on bad input, or 1 if the checker rejects an answer."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, as `head` does; Typer ends quietly
    except OSError as error:
        raise _stop(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error), 2
        ) from None
    except ValueError as error:
        rejected = isinstance(error, Rejected) and not isinstance(error, Malformed)
        raise _stop(str(error), 1 if rejected else 2) from None
    except MemoryError:
        raise _stop("the problem does not fit in this machine's memory", 2) from None

"""`exact tables`: the bit-length and running-time tables."""

import os
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from exact.cli.output import JsonOption, print_json, progress
from exact.files import write_together
from exact.text import plain


def _prepare(folder: Path) -> None:
    """Make the folder, and find out before the long work whether it takes files."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise ValueError(f"--out: {folder} is a file; name a folder") from None
    except OSError as error:
        raise ValueError(f"--out: {folder}: {error.strerror}") from None


def tables(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the files.")] = Path("tables"),
    full: Annotated[bool, typer.Option("--full", help="More sizes, more games and more time.")] = False,
    seed: Annotated[int, typer.Option(metavar="S", help="Decides every game.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Write the bit-length and running-time tables, in about a minute."""
    from exact.reports import timing

    _prepare(out)
    os.environ.update(timing.ONE_THREAD)
    pinned = timing.pin()
    from exact.reports import bit_lengths, figures, running_times, table_plots, tabular
    from exact.reports.setting import setting

    sizes, speeds = (
        (bit_lengths.FULL, running_times.FULL) if full else (bit_lengths.QUICK, running_times.QUICK)
    )
    lengths, times = [], []
    with progress("Bit lengths", len(cases := list(bit_lengths.cases(sizes)))) as advance:
        for case in cases:
            lengths.append(bit_lengths.measure(case, sizes.games, seed))
            advance(1)
    with progress("Running times", len(grid := running_times.cases(speeds))) as advance:
        for side, bits in grid:
            times.append(running_times.measure(side, bits, speeds, seed))
            advance(1)

    machine = setting(pinned, seed)
    made = bit_lengths.tables(lengths, sizes.games, seed) | running_times.tables(times, speeds, machine)
    files: dict[str, str | bytes] = {"tables.tex": tabular.latex_document(made.values())}
    for stem, table in made.items():
        files |= {f"{stem}.{suffix}": spell(table) for suffix, spell in tabular.FORMATS.items()}
    for stem, figure in (
        ("bit-lengths", table_plots.lengths(lengths)),
        ("running-times", table_plots.times(times)),
    ):
        files |= {f"{stem}.{suffix}": figures.render(figure, suffix) for suffix in ("png", "pdf")}
    write_together({out / name: content for name, content in files.items()})

    if as_json:
        paths = [str(out / name) for name in sorted(files)]
        data = {stem: tabular.records(table) for stem, table in made.items()}
        print_json({"seed": seed, "full": full, "setting": machine.strip(), "files": paths, "tables": data})
    else:
        print(*map(tabular.as_markdown, made.values()), sep="\n")
        print(f"Wrote {len(files)} files to {plain(str(out))}: Markdown, CSV, LaTeX and plots.")

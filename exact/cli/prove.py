"""`exact prove`: decide the claims of a user's file."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from exact.cli.findings import JunitOption, TimeOption, conclude, run_all
from exact.cli.output import JsonOption
from exact.files import check_outputs, write_atomically
from exact.suite.junit import junit as junit_of
from exact.text import plain


def prove(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A claims file.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep certificates here. Default: FILE's name, with .proofs."),
    ] = None,
    time_limit: TimeOption = "10",
    junit: JunitOption = None,
    as_json: JsonOption = False,
) -> None:
    """Prove or refute each claim of a file, and save its certificate."""
    from exact.prover.claims import users_claims

    check_outputs({"--junit": junit}, inputs=[path])
    library, folder = users_claims(path), out or path.with_suffix(".proofs")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"--out: {folder} is a file; name a folder")

    from exact.prover import calls  # the search is slow to load, so bad input is refused before it
    from exact.suite.afresh import kept
    from exact.suite.deduced import Deduction

    deduction = Deduction(library, partial(kept, seconds=calls.time_limit(time_limit), folder=folder))
    reports = run_all("Proving", list(deduction.claims.values()), as_json)
    if junit:
        write_atomically(junit, junit_of(reports))
    saved = {
        r.claim.id: str(folder / f"{r.claim.id}.json")
        for r in reports
        if r.finding.status in ("proved", "refuted")
    }
    if saved and not as_json:
        print(f"\nCertificates are in {plain(str(folder))}.")
    conclude(reports, as_json, {"certificates": saved})

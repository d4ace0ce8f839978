"""`exact verify`: run the claims."""

from pathlib import Path
from typing import Annotated

import typer

from exact.cli.findings import JunitOption, conclude, run_all
from exact.cli.output import JsonOption
from exact.files import check_outputs, write_together


def verify(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[CLAIM]...", help="Default: all.")] = None,
    junit: JunitOption = None,
    index: Annotated[Path | None, typer.Option(metavar="OUT", help="Save the index of claims.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the project's own claims. One that is meant to be false passes by being refuted."""
    from exact.prover.claims import own_claims
    from exact.suite import contracts, enumerated, monitoring
    from exact.suite.claims import select
    from exact.suite.deduced import Deduction
    from exact.suite.index import index as index_of
    from exact.suite.junit import junit as junit_of

    check_outputs({"--junit": junit, "--index": index})
    library = own_claims()
    deduced = Deduction(library).claims.values()
    claims = select([*enumerated.CLAIMS, *deduced, *monitoring.CLAIMS, *contracts.CLAIMS], ids or [])
    reports = run_all("Verifying", claims, as_json)
    files: dict[Path, str | bytes] = {}
    if index:
        files[index] = index_of(reports, library)
    if junit:
        files[junit] = junit_of(reports)
    write_together(files)
    conclude(reports, as_json)

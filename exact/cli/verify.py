"""`exact verify`: run the claims."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from exact.cli.output import JsonOption, print_json, progress
from exact.files import check_outputs, write_atomically
from exact.reports.text import fields
from exact.suite.claims import Report, run, select


def _print(report: Report, width: int) -> None:
    claim, (status, covered, worst, witness), seconds = report
    details = "; ".join(filter(None, [covered, worst and f"worst: {worst}"]))
    print(f"{'ok' if report.passed else 'FAIL':4} {claim.id:{width}} {status:9} {seconds:5.2f} s  {details}")
    if status == "refuted" and witness:
        print("\n".join(f"{'':7}{line}" for line in fields(witness)))


def verify(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[CLAIM]...", help="Default: all.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="OUT", help="Save a JUnit XML report.")] = None,
    index: Annotated[Path | None, typer.Option(metavar="OUT", help="Save the index of claims.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Run the claims through the checker. A control passes by being refuted."""
    from exact.suite.enumerated import CLAIMS
    from exact.suite.index import index as index_of
    from exact.suite.junit import junit as junit_of

    check_outputs({"--junit": junit, "--index": index})
    claims = select(CLAIMS, ids or [])
    width, reports = max(len(claim.id) for claim in claims), []
    with progress("Verifying", len(claims)) as advance:
        for claim in claims:
            reports.append(run(claim))
            advance(1)
            if not as_json:
                _print(reports[-1], width)
    if junit:
        write_atomically(junit, junit_of(reports))
    if index:
        write_atomically(index, index_of(reports))
    failed = sum(not report.passed for report in reports)
    if as_json:
        rows = [
            {"id": r.claim.id, **r.finding._asdict(), "passed": r.passed, "seconds": round(r.seconds, 3)}
            for r in reports
        ]
        print_json({"claims": rows, "passed": not failed})
    else:
        counts = Counter(report.finding.status for report in reports)
        verdict = f"{failed} not as expected" if failed else "all as expected"
        print(f"\n{', '.join(f'{count} {status}' for status, count in counts.items())}: {verdict}.")
    raise typer.Exit(1 if failed else 0)

"""Running claims at the terminal: a line for each, then a summary and the exit code."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from exact.cli.output import print_json, progress
from exact.suite.claims import Claim, Report, run
from exact.text import fields, plain

JunitOption = Annotated[Path | None, typer.Option(metavar="OUT", help="Save a JUnit XML report.")]
TimeOption = Annotated[str, typer.Option(metavar="SECONDS", help="For each claim.")]


def _print(report: Report, width: int) -> None:
    claim, (status, covered, worst, witness), seconds = report
    details = plain("; ".join(filter(None, [covered, worst and f"worst: {worst}"])))
    print(f"{'ok' if report.passed else 'FAIL':4} {claim.id:{width}} {status:9} {seconds:5.2f} s  {details}")
    if status != "checked" and witness:
        print("\n".join(f"{'':7}{plain(line)}" for line in fields(witness)))


def run_all(description: str, claims: Sequence[Claim], as_json: bool) -> list[Report]:
    width, reports = max((len(claim.id) for claim in claims), default=0), []
    with progress(description, len(claims)) as advance:
        for claim in claims:
            reports.append(run(claim))
            advance(1)
            if not as_json:
                _print(reports[-1], width)
    return reports


def conclude(reports: Sequence[Report], as_json: bool, more: Mapping[str, object] | None = None) -> NoReturn:
    failed = sum(not report.passed for report in reports)
    if as_json:
        rows = [
            {"id": r.claim.id, **r.finding._asdict(), "rests_on": r.claim.rests_on}
            | {"passed": r.passed, "seconds": round(r.seconds, 3)}
            for r in reports
        ]
        print_json({**(more or {}), "claims": rows, "passed": not failed})
    elif reports:
        counts = Counter(report.finding.status for report in reports)
        verdict = f"{failed} not as expected" if failed else "all as expected"
        print(f"\n{', '.join(f'{count} {status}' for status, count in counts.items())}: {verdict}.")
    raise typer.Exit(1 if failed else 0)

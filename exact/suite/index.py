"""The index of claims, written from a run."""

from collections.abc import Sequence

from exact.reports.text import fields
from exact.suite.claims import Report

PREFACE = """# Index of claims

Written by `exact verify --index proofs_index.md`. Every status comes from that run: **checked** means true on
the stated finite set, and **refuted** means false on a checked example. A control is meant to be refuted.
"""


def index(reports: Sequence[Report]) -> str:
    parts = [PREFACE]
    for claim, (status, covered, worst, witness), _ in reports:
        parts.append(
            f"## {claim.id}\n\n{claim.statement}\n\n**{status}** on {covered}. Worst case: {worst}.\n"
        )
        if status == "refuted" and witness:
            parts.append("\n".join(["```", *fields(witness), "```\n"]))
        parts.append(f"Recheck: `exact verify {claim.id}`\n")
    return "\n".join(parts)

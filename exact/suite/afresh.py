"""Search for a claim's certificate, and keep it."""

from contextlib import suppress
from pathlib import Path

from certificates import Rejected, dumps
from exact.files import write_atomically
from exact.prover.claims import Claim
from exact.prover.deciding import decide
from exact.suite.claims import Finding
from exact.suite.counterexamples import refute_by_game
from exact.suite.deduced import Certificate, stored


def afresh(claim: Claim, seconds: float) -> Certificate | Finding:
    if claim.built_in and (refutation := refute_by_game(claim.statement)):
        return refutation
    verdict = decide(claim, seconds)
    return verdict.certificate or Finding("undecided", verdict.reason, witness=verdict.values)


def renewed(claim: Claim, seconds: float, folder: Path) -> Certificate | Finding:
    if not isinstance(found := afresh(claim, seconds), Finding):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / f"{claim.id}.json", dumps(found))
    return found


def kept(claim: Claim, seconds: float, folder: Path) -> Certificate | Finding:
    """The folder's certificate if that still settles the claim, and otherwise a new one."""
    path = folder / f"{claim.id}.json"
    if path.exists() and b'"exact-games certificate"' not in path.read_bytes():
        raise ValueError(f"{path} is not a certificate, and would be overwritten; choose another --out")
    with suppress(Rejected):
        if not isinstance(certificate := stored(claim, folder), Finding):
            return certificate
    return renewed(claim, seconds, folder)

"""Prove the project's own claims afresh and store the certificates: python -m exact.suite.regenerate [ID...]"""

import sys

from exact.prover.claims import OWN_PROOFS, Claim, own_claims
from exact.suite.afresh import renewed
from exact.suite.claims import Finding
from exact.sweeps.executors import executor

SECONDS = 60


def renew(claim: Claim) -> str | None:
    """Returns why there is no certificate, if there is none."""
    found = renewed(claim, SECONDS, OWN_PROOFS)
    return found.covered if isinstance(found, Finding) else None


def main() -> int:
    provable = {name: claim for name, claim in own_claims().claims.items() if not claim.assumed}
    for path in OWN_PROOFS.glob("*.json"):
        if path.stem not in provable:
            path.unlink()
    names, failures = sys.argv[1:] or list(provable), 0
    with executor(brief=len(names) < 4) as workers:
        for name, failure in zip(names, workers.map(renew, [provable[name] for name in names])):
            print(f"{name}: {failure or 'stored'}", flush=True)
            failures += bool(failure)
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())

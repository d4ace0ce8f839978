"""Prove the project's own claims afresh and store the certificates: python -m exact.suite.regenerate [ID...]"""

import sys
from functools import cache

from certificates import dumps
from exact.files import write_atomically
from exact.prover.claims import OWN_PROOFS, own_claims
from exact.suite.afresh import afresh
from exact.suite.claims import Finding
from exact.sweeps.executors import cores, ordered_map

SECONDS = 60
_library = cache(own_claims)


def renew(name: str) -> str | None:
    """Returns why there is no certificate, if there is none."""
    if isinstance(found := afresh(_library().claims[name], SECONDS), Finding):
        return found.covered
    write_atomically(OWN_PROOFS / f"{name}.json", dumps(found))
    return None


def main() -> int:
    provable = [claim.id for claim in _library().claims.values() if not claim.assumed]
    for path in OWN_PROOFS.glob("*.json"):
        if path.stem not in provable:
            path.unlink()
    names, failures = sys.argv[1:] or provable, 0
    for name, failure in zip(names, ordered_map(renew, names, min(cores(), len(names)))):
        print(f"{name}: {failure or 'stored'}", flush=True)
        failures += bool(failure)
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())

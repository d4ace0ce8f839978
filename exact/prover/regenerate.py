"""Prove the project's own claims afresh, and store the certificates."""

import sys
import time

from certificates import Rejected, dumps
from exact.files import read_document, write_atomically
from exact.prover.claims import OWN_CLAIMS, OWN_PROOFS, own_claims
from exact.prover.proving import Stuck, find_proof, find_refutation

if __name__ == "__main__":
    wanted = set(sys.argv[1:])
    for path in OWN_CLAIMS.glob("*.toml"):
        if path.stem in wanted or not sys.argv[1:]:
            wanted |= {entry["id"] for entry in read_document(path).get("claim", [])}
    for claim in own_claims().claims.values():
        if claim.id in wanted and not claim.assumed:
            start = time.monotonic()
            try:
                text = dumps((find_refutation if claim.expect_refuted else find_proof)(claim, start + 30))
                write_atomically(OWN_PROOFS / f"{claim.id}.json", text)
                print(f"ok    {claim.id} ({time.monotonic() - start:.1f} s, {len(text)} bytes)", flush=True)
            except (Stuck, Rejected) as error:
                print(f"FAIL  {claim.id} ({time.monotonic() - start:.1f} s): {error}", flush=True)

"""The claims of a claims file. Each is settled by a certificate, and only stands if its lemmas do."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import certificates
from certificates.deduction import Proof
from certificates.records import encode
from certificates.refutations import Refutation
from exact.prover import claims
from exact.prover.claims import OWN_PROOFS, Library
from exact.suite.claims import Claim, Finding, Report, run

Certificate = Proof | Refutation
# Gives a claim's certificate, or else says why there is none.
Source = Callable[[claims.Claim], Certificate | Finding]


def fits(certificate: object, claim: claims.Claim) -> bool:
    """Whether the certificate is about this very statement, and assumes just these lemmas."""
    if isinstance(certificate, Proof):
        return (certificate.statement, certificate.uses) == (claim.statement, claim.uses)
    return isinstance(certificate, Refutation) and certificate.statement == claim.statement


def stored(claim: claims.Claim, folder: Path = OWN_PROOFS) -> Certificate | Finding:
    path = folder / f"{claim.id}.json"
    certificate: Certificate | None = certificates.loads(path.read_bytes()) if path.exists() else None
    if certificate and fits(certificate, claim):
        return certificate
    return Finding("undecided", "no stored certificate is about this statement")


def _witness(refutation: Refutation) -> dict[str, object]:
    witness: dict[str, object] = dict(refutation.point)
    if game := refutation.game:
        seen = game.estimated.bargain
        witness |= {"A": game.true.A, "B": game.true.B, "estimated_A": seen.A, "estimated_B": seen.B}
        witness["policy"] = game.estimated.policy
    return dict(encode(witness))


class Deduction:
    """Settles each claim at most once. `elsewhere` names claims that another deduction settles."""

    def __init__(
        self, library: Library, source: Source = stored, elsewhere: Mapping[str, "Deduction"] | None = None
    ) -> None:
        self.source, self.elsewhere = source, elsewhere or {}
        self.claims: dict[str, Claim] = {}
        self._reports: dict[str, Report] = {}
        for name, claim in library.claims.items():
            below = [self.claims[lemma] for lemma in claim.depends if not claim.expect_refuted]
            cited = {c for lemma in below for c in lemma.rests_on}
            cited |= {lemma.id for lemma in below if library.claims[lemma.id].cited}
            self.claims[name] = Claim(
                name,
                claim.says,
                partial(self.finding, name),
                claim.expect_refuted,
                claim.topic,
                claim,
                sorted(cited),
            )
        self.library = library

    def finding(self, name: str) -> Finding:
        return self.report(name).finding

    def report(self, name: str) -> Report:
        if name in self.elsewhere:
            return self.elsewhere[name].report(name)
        if name not in self._reports:
            examine = partial(self._examine, self.library.claims[name])
            self._reports[name] = run(Claim(name, "", examine))._replace(claim=self.claims[name])
        return self._reports[name]

    def failures(self) -> list[Claim]:
        """Among the claims settled so far."""
        return [report.claim for report in self._reports.values() if not report.passed]

    def _examine(self, claim: claims.Claim) -> Finding:
        for lemma in claim.depends if not claim.expect_refuted else ():
            if not self.report(lemma).passed:
                return Finding("undecided", f"it uses {lemma}, which is {self.finding(lemma).status}")
        if claim.cited:
            return Finding("cited", claim.cited)
        if claim.definition:
            from exact.suite.definitions import evaluate

            return evaluate(claim)
        if isinstance(certificate := self.source(claim), Finding):
            return certificate
        certificates.check(certificate)
        if not fits(certificate, claim):
            raise certificates.Rejected("it is about another statement")
        if isinstance(certificate, Refutation):
            return Finding(
                "refuted", "a game" if certificate.game else "a point", witness=_witness(certificate)
            )
        cited = len(self.claims[claim.id].rests_on)
        return Finding("proved", "all parameter values" + f", assuming {cited} cited" * bool(cited))

"""The claims of a claims file. Each is settled by a certificate, and only stands if its lemmas do."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import certificates
from certificates.deduction import Proof
from certificates.refutations import Refutation
from certificates.writing import encode
from exact.prover import claims
from exact.prover.claims import OWN_PROOFS, Library
from exact.suite.claims import Claim, Finding, Report, run

Certificate = Proof | Refutation
# Gives a claim's certificate, which the checker has accepted, or else says why there is none.
Source = Callable[[claims.Claim], Certificate | Finding]


def fits(certificate: object, claim: claims.Claim) -> bool:
    """Whether the certificate is about this very statement, and assumes just these lemmas."""
    if isinstance(certificate, Proof):
        return (certificate.statement, certificate.uses) == (claim.statement, claim.uses)
    if not isinstance(certificate, Refutation):
        return False
    return certificate.statement == claim.statement and (claim.built_in or certificate.game is None)


def stored(claim: claims.Claim, folder: Path = OWN_PROOFS) -> Certificate | Finding:
    path = folder / f"{claim.id}.json"
    certificate: Certificate | None = certificates.loads(path.read_bytes()) if path.exists() else None
    if certificate and fits(certificate, claim):
        certificates.check(certificate)
        return certificate
    return Finding("undecided", "no stored certificate is about this statement")


def _witness(refutation: Refutation) -> dict[str, object]:
    witness: dict[str, object] = dict(refutation.point)
    if game := refutation.game:
        seen = game.estimated.bargain
        witness |= {"A": game.true.A, "B": game.true.B, "estimated_A": seen.A, "estimated_B": seen.B}
        witness["policy"] = game.estimated.policy
    return dict(encode(witness))


def _lemmas(claim: claims.Claim) -> list[str]:
    """Those that must stand for the claim to. A refutation needs none."""
    return [] if claim.expect_refuted else claim.depends


class Deduction:
    """Settles each claim at most once."""

    def __init__(self, library: Library, source: Source = stored) -> None:
        self.library, self.source = library, source
        self.claims: dict[str, Claim] = {}
        self._reports: dict[str, Report] = {}
        self._elsewhere: dict[str, Deduction] = {}
        for name, claim in library.claims.items():
            cited = {c for lemma in _lemmas(claim) for c in self.claims[lemma].rests_on}
            cited |= {lemma for lemma in _lemmas(claim) if library.claims[lemma].cited}
            examine = partial(self.finding, name)
            self.claims[name] = Claim(
                name, claim.says, examine, claim.expect_refuted, claim.topic, claim, sorted(cited)
            )

    def varied(self, library: Library, affected: Collection[str], source: Source) -> "Deduction":
        """The deduction of a changed library. The claims that are not affected are still settled here."""
        other = Deduction(library, source)
        other._elsewhere = dict.fromkeys(library.claims.keys() - affected, self)
        return other

    def finding(self, name: str) -> Finding:
        return self.report(name).finding

    def report(self, name: str) -> Report:
        waiting = [name]  # a stack, since a chain of lemmas may be longer than recursion allows
        while waiting:
            if (last := waiting.pop()) in self._reports:
                continue
            claim = self.library.claims[last]
            if last in self._elsewhere:
                self._reports[last] = self._elsewhere[last].report(last)
            elif unsettled := [lemma for lemma in _lemmas(claim) if lemma not in self._reports]:
                waiting += [last, *reversed(unsettled)]
            else:
                self._reports[last] = run(Claim(last, "", partial(self._examine, claim)))._replace(
                    claim=self.claims[last]
                )
        return self._reports[name]

    def failures(self) -> list[Claim]:
        """Among the claims settled so far."""
        return [report.claim for report in self._reports.values() if not report.passed]

    def _examine(self, claim: claims.Claim) -> Finding:
        for lemma in _lemmas(claim):
            if not self.report(lemma).passed:
                return Finding("undecided", f"it uses {lemma}, which is {self.finding(lemma).status}")
        if claim.restated:
            return Finding("undecided", "it is cited with the stated constants only")
        if claim.cited:
            return Finding("cited", claim.cited)
        if claim.definition:
            from exact.suite.definitions import evaluate

            return evaluate(claim)
        if isinstance(certificate := self.source(claim), Finding):
            return certificate
        if not fits(certificate, claim):
            raise certificates.Rejected("it is about another statement")
        if isinstance(certificate, Refutation):
            return Finding(
                "refuted", "a game" if certificate.game else "a point", witness=_witness(certificate)
            )
        if claim.expect_refuted and claim.depends:  # these were not examined
            return Finding("undecided", "it follows from its lemmas, so it is false only if one of them is")
        cited = len(self.claims[claim.id].rests_on)
        return Finding("proved", "all parameter values" + f", assuming {cited} cited" * bool(cited))

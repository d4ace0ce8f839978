"""A claim, and what running it found. A status comes from a run, never from the claim."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from certificates import Rejected
from exact.files import suggestion

if TYPE_CHECKING:
    from exact.prover.claims import Claim as Written

Status = Literal["proved", "checked", "refuted", "cited", "undecided"]


class Finding(NamedTuple):
    status: Status
    covered: str
    worst: str = ""
    witness: Any = None  # JSON data


@dataclass(frozen=True)
class Claim:
    """A control is a false statement: the run passes only if it is refuted."""

    id: str
    statement: str
    examine: Callable[[], Finding]
    control: bool = False
    topic: str = "Games, one by one"
    source: "Written | None" = None  # for a claim from a claims file
    rests_on: Sequence[str] = ()  # the cited claims below it


class Report(NamedTuple):
    claim: Claim
    finding: Finding
    seconds: float

    @property
    def passed(self) -> bool:
        return self.finding.status in (("refuted",) if self.claim.control else ("proved", "checked", "cited"))


def run(claim: Claim) -> Report:
    start = time.perf_counter()
    try:
        finding = claim.examine()
    except Rejected as error:  # bad evidence settles nothing, either way
        finding = Finding("undecided", f"the checker rejected the evidence: {error}")
    return Report(claim, finding, time.perf_counter() - start)


def select(claims: Sequence[Claim], ids: Sequence[str]) -> list[Claim]:
    """The named claims, or all of them if none is named."""
    known = {claim.id: claim for claim in claims}
    for name in ids:
        if name not in known:
            raise ValueError(f"unknown claim {name!r:.60}; {suggestion(name, known)}")
    return [known[name] for name in dict.fromkeys(ids or known)]

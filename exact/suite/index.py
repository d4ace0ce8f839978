"""The index of claims, written from a run."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from exact.prover.claims import Library
from exact.prover.latex import clauses
from exact.suite.claims import Report
from exact.text import fields, markdown

PREFACE = """# Index of claims

Written by `exact verify --index proofs_index.md`; every status comes from that run. The model and the theorems are in
[the upper bound](docs/upper-bound.md) and [the lower bounds](docs/lower-bounds.md).

| status | claims | meaning |
|---|--:|---|
| proved | {proved} | true for all parameter values, given the definitions and cited claims that it rests on |
| checked | {checked} | true on the stated finite set. A definition is assumed by the proofs, and tested in this way |
| refuted | {refuted} | false on a checked example, as a control or the limit of a constant should be |
| cited | {cited} | a textbook theorem or a step of probability, assumed |
| undecided | {undecided} | none of these |
"""


def _links(names: Iterable[str]) -> str:
    return ", ".join(f"[{name}](#{_anchor(name)})" for name in names)


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _graph(edges: Iterable[tuple[str, str]]) -> Iterator[str]:
    if pairs := list(dict.fromkeys(edges)):
        node = {name: i for i, name in enumerate(dict.fromkeys(name for pair in pairs for name in pair))}
        lines = [f'n{i}["{name}"]' for name, i in node.items()] + [
            f"n{node[a]} --> n{node[b]}" for a, b in pairs
        ]
        yield "\n".join(["```mermaid", "graph LR", *lines, "```"])


def _uses(report: Report) -> list[str]:
    claim = report.claim
    return claim.source.depends if claim.source and not claim.control else []


def _entry(report: Report) -> Iterator[str]:
    claim, (status, covered, worst, witness), _ = report
    yield f"### {claim.id}"
    yield markdown(claim.statement)
    if claim.source and claim.source.statement.show:
        parts = [(words, formulas) for words, formulas in clauses(claim.source.statement) if formulas]
        yield "\n".join(
            f"- {words} {', '.join(f'$`{f.strip()}`$' for f in formulas)}" for words, formulas in parts
        )
    lines = [f"**{status}**: {markdown(covered)}." + f" Worst case: {markdown(worst)}." * bool(worst)]
    if uses := _uses(report):
        lines.append(f"Uses {_links(uses)}.")
    if claim.rests_on:
        lines.append(f"Rests on the cited {_links(claim.rests_on)}.")
    if claim.source and not claim.source.assumed:
        lines.append(f"[Certificate](certificates/proofs/{claim.id}.json).")
    yield "\n".join([*lines, f"Recheck with `exact verify {claim.id}`."])
    if status == "refuted" and witness:
        yield "\n".join(["```", *fields(witness), "```"])


def _blocks(reports: Sequence[Report], library: Library) -> Iterator[str]:
    yield PREFACE.format_map(Counter(report.finding.status for report in reports)).rstrip()
    topics = [(topic, list(group)) for topic, group in groupby(reports, lambda report: report.claim.topic)]
    yield "\n".join(f"1. {_links([topic])}" for topic, _ in topics)
    yield "An arrow leads from what is used to what uses it. Each topic begins with its own graph."
    topic_of = {claim.id: claim.topic for claim in library.claims.values()}
    pairs = ((topic_of[lemma], report.claim.topic) for report in reports for lemma in _uses(report))
    yield from _graph((a, b) for a, b in pairs if a != b)
    yield "## Cited and not checked"
    cited = (report for report in reports if report.finding.status == "cited")
    yield "\n".join(f"- {_links([report.claim.id])}: {markdown(report.finding.covered)}" for report in cited)
    yield "## Symbols"
    yield "\n".join(f"- `{head}`: {markdown(meaning)}" for head, meaning in library.symbols.values())
    for topic, group in topics:
        yield f"## {topic}"
        yield from _graph((lemma, report.claim.id) for report in group for lemma in _uses(report))
        for report in group:
            yield from _entry(report)


def index(reports: Sequence[Report], library: Library) -> str:
    return "\n\n".join(filter(None, _blocks(reports, library))) + "\n"

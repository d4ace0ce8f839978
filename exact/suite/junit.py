"""A run in JUnit's XML, which CI servers display."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exact.suite.claims import Report
from exact.text import fields, plain


def junit(reports: Sequence[Report]) -> bytes:
    root = Element("testsuites")
    totals = {
        "tests": str(len(reports)),
        "failures": str(sum(not report.passed for report in reports)),
        "errors": "0",
        "skipped": str(sum(report.finding.status == "cited" for report in reports)),
        "time": f"{sum(report.seconds for report in reports):.3f}",
    }
    suite = SubElement(root, "testsuite", totals, name="exact-games")
    for report in reports:
        claim, (status, covered, worst, witness), seconds = report
        case = SubElement(suite, "testcase", classname="claims", name=plain(claim.id), time=f"{seconds:.3f}")
        if not report.passed:
            SubElement(case, "failure", message=plain(f"{status}: {covered}"))
        elif status == "cited":
            SubElement(case, "skipped", message="cited, not checked")
        lines = claim.statement, f"{status}: {covered}", worst, *fields(witness or {})
        SubElement(case, "system-out").text = "\n".join(plain(line) for line in lines if line)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document

"""`exact audit`: how good each constant is."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from exact.cli.findings import conclude, run_all
from exact.cli.output import JsonOption
from exact.text import decimal

if TYPE_CHECKING:
    from exact.suite.audit import Entry

SECONDS = 20


def _short(x: Fraction | None, claim: str | None = None) -> str:
    if x is None:
        return "none"
    return (str(x) if x.denominator < 100 else decimal(x, 12)) + (f" ({claim})" if claim else "")


def _print(name: str, entry: "Entry") -> None:
    print(f"{name}: {entry.says}; {entry.better} is better")
    print(f"  stated          {_short(entry.stated)}")
    print(f"  best proved     {_short(entry.best, entry.best_claim)}")
    print(f"  best refuted    {_short(entry.witnessed, entry.witness_claim)}")
    print(f"  depends on it   {', '.join(entry.dependents)}\n")


def audit(
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Would the proofs survive this value?"),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show each constant as stated, the best proved, the best refuted, and what depends on it."""
    from exact.prover.claims import own_claims
    from exact.suite.audit import changed, current, entries, value
    from exact.suite.deduced import Deduction

    values = {}
    for setting in settings or []:
        name, _, text = (part.strip() for part in setting.partition("="))
        if not text or name in values:
            raise ValueError(f"--set: expected NAME=VALUE, once for each name, found {setting!r:.60}")
        values[name] = text
    library = own_claims()
    trial, affected = changed(deduction := Deduction(library), values, SECONDS)
    table = entries(deduction) if as_json or not values else {}
    now = {}
    for name, constant in library.constants.items():
        before, after = (
            value(current(lib), name, constant.better == "smaller") for lib in (library, trial.library)
        )
        if after != before or name in values:
            now[name] = after
            if not as_json:
                print(f"{name} = {_short(after)}, stated {_short(before)}")
    if not as_json:
        for name, entry in table.items():
            _print(name, entry)
    claims = [trial.claims[name] for name in affected] if values else deduction.failures()
    constants = {name: e._asdict() | {"value": now.get(name, e.stated)} for name, e in table.items()}
    conclude(run_all("Proving", claims, as_json), as_json, {"constants": constants})

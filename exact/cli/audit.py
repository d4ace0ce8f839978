"""`exact audit`: how good each constant is."""

from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from certificates.expressions import term
from certificates.numbers import write
from certificates.points import at
from exact.cli.findings import TimeOption, conclude, run_all
from exact.cli.output import JsonOption, progress
from exact.files import check_keys, located
from exact.numbers import rational
from exact.text import decimal, plain

if TYPE_CHECKING:
    from exact.suite.audit import Entry


def _short(x: Fraction | None, claim: str | None = None) -> str:
    if x is None:
        return "none"
    return (
        write(x) if x.denominator < 100 and (100 % x.denominator or x.denominator < 5) else decimal(x, 40)
    ) + (f" ({claim})" if claim else "")


def _print(name: str, entry: "Entry") -> None:
    way = f"{entry.better} is better" if entry.better != "neither" else "no edge was found; try --set"
    print(plain(f"{name}: {'; '.join(filter(None, [entry.says, way]))}"))
    print(f"  stated          {_short(entry.stated)}")
    print(f"  best proved     {_short(entry.best, entry.best_claim)}")
    print(f"  best refuted    {_short(entry.witnessed, entry.witness_claim)}")
    print(f"  depends on it   {', '.join(entry.dependents)}\n")


def _sharpen(path: Path, values: dict[str, str], precision: str, seconds: float, as_json: bool) -> NoReturn:
    from exact.prover.claims import users_claims
    from exact.suite.afresh import afresh
    from exact.suite.deduced import Deduction
    from exact.suite.sharpening import sharpen, targets

    stated = Deduction(users_claims(path), partial(afresh, seconds=seconds))
    found = targets(stated.library)
    if not found:
        raise ValueError(f"{path}: no claim names a constant, as in constants = {{ k = 8 }}")
    if (step := rational(precision, "--precision")) < Fraction(1, 10**100):
        raise ValueError("--precision must be positive, and at least 1e-100")
    with located("--set"):
        check_keys(values, (), list(dict.fromkeys(target.name for target in found)))
    table = {}
    with progress("Auditing", len(found)) as advance:
        for target in [] if values else found:
            table[target.label] = sharpen(stated, target, step, seconds)
            advance(1)
            if not as_json:
                _print(target.label, table[target.label])
    deduction = Deduction(users_claims(path, values), stated.source) if values else stated
    names = dict.fromkeys(c for target in found if not values or target.name in values for c in target.claims)
    reports = run_all("Proving", [deduction.claims[name] for name in names], as_json)
    conclude(reports, as_json, {"constants": {label: entry._asdict() for label, entry in table.items()}})


def audit(
    path: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Default: the project's claims.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Would the proofs survive this value?"),
    ] = None,
    precision: Annotated[
        str, typer.Option(metavar="P", help="Find a FILE's best values to within P.")
    ] = "1e-4",
    time_limit: TimeOption = "10",
    as_json: JsonOption = False,
) -> None:
    """Show each constant as stated, the best proved, the best refuted, and what depends on it."""
    from exact.prover import calls
    from exact.prover.claims import own_claims
    from exact.suite.audit import changed, current, entries, value
    from exact.suite.deduced import Deduction

    values = {}
    for setting in settings or []:
        name, _, text = (part.strip() for part in setting.partition("="))
        if not text or name in values:
            raise ValueError(f"--set: expected NAME=VALUE, once for each name, found {setting!r:.60}")
        with located(f"--set {name}"):
            at({}).value(term(text, {}))
        values[name] = text
    seconds = calls.time_limit(time_limit)
    if path:
        _sharpen(path, values, precision, seconds, as_json)
    library = own_claims()
    trial, affected = changed(deduction := Deduction(library), values, seconds)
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

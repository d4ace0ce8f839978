"""Claims files: each claim as a statement for the checker, with its lemmas and the prover's hints."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import certificates
from certificates.algebra import Algebra
from certificates.deduction import Use, lemmas, opened
from certificates.expressions import NAME, TOKEN, facts, term
from certificates.intervals import enclose
from certificates.numbers import write
from certificates.statements import LAWS, Statement, instance, signature
from exact.files import check_keys, located, read_document, suggestion

OWN_CLAIMS = Path(certificates.__file__).with_name("claims")
OWN_PROOFS = OWN_CLAIMS.with_name("proofs")

LISTS = "variables", "integers", "given", "show", "uses", "steps"
TABLES = "let", "constants", "example"
TEXTS = "id", "says", "setting", "like", "expect", "cited", "definition"


class Constant(NamedTuple):
    name: str
    says: str
    stated: str
    better: str  # "smaller" or "larger"


@dataclass(frozen=True)
class Claim:
    statement: Statement
    topic: str
    says: str
    uses: list[Use]
    laws: list[Use]
    steps: list[str]
    example: dict[str, str]
    constants: dict[str, str]
    cited: str
    definition: str
    expect_refuted: bool
    built_in: bool  # its symbols then have the meanings that the checker and the models give them
    restated: bool  # it is cited, but with other values of its constants

    @property
    def id(self) -> str:
        return self.statement.id

    @property
    def assumed(self) -> bool:
        return bool(self.cited or self.definition)

    @property
    def depends(self) -> list[str]:
        return list(dict.fromkeys(use.lemma.id for use in self.uses if use.lemma.id != self.id))


@dataclass
class Library:
    """Everything declared so far. `values` replaces the stated values of constants."""

    values: Mapping[str, str] = field(default_factory=dict)
    claims: dict[str, Claim] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)
    symbols: dict[str, tuple[str, str]] = field(default_factory=dict)  # name: signature, meaning
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    written: dict[str, dict[str, Any]] = field(default_factory=dict)
    built_in: bool = False


def _text(value: object) -> str:
    if type(value) is int:
        return write(value)
    if not isinstance(value, str):
        raise ValueError(f"expected text in quotes, found {value!r:.40}")
    return str(value)


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"expected a table, found {value!r:.40}")
    return value


def _tables(document: Mapping[str, Any], key: str) -> list[Any]:
    tables = document.get(key, [])
    return tables if isinstance(tables, list) else [tables]


def _fields(entry: Any) -> dict[str, Any]:
    check_keys(entry, (), LISTS + TABLES + TEXTS)
    fields: dict[str, Any] = {}
    for key, value in entry.items():
        with located(key):
            if key in LISTS:
                fields[key] = list(map(_text, value if isinstance(value, list) else [value]))
            elif key in TABLES:
                fields[key] = {name: _text(item) for name, item in _table(value).items()}
            else:
                fields[key] = _text(value)
    return fields


def _find(name: str, known: Mapping[str, Any], kind: str) -> Any:
    if name not in known:
        raise ValueError(
            f"there is no earlier {kind} {name!r:.60}" + (f"; {suggestion(name, known)}" if known else "")
        )
    return known[name]


def _inherit(fields: dict[str, Any], library: Library) -> dict[str, Any]:
    for key, known, kind, joined in [
        ("like", library.written, "claim", ("given", "uses", "steps")),
        ("setting", library.settings, "setting", LISTS),
    ]:
        if key in fields:
            base, own = _find(fields.pop(key), known, kind), fields
            if "cited" in own:  # what is assumed takes over a statement, not the way to prove it
                base = base | {"uses": [], "steps": [], "example": {}} if key == "like" else base
            fields = base | own | {k: base.get(k, []) + own.get(k, []) for k in joined}
            fields |= {k: base.get(k, {}) | own.get(k, {}) for k in TABLES}
            # A claim is evidence about the first constant that it lists itself.
            fields["constants"] = own.get("constants", {}) | fields["constants"]
    return fields


def _statement(fields: dict[str, Any], library: Library) -> Statement:
    """Only the symbols, constants and abbreviations that the claim mentions become part of it."""
    variables, integers, given, show = (fields.get(key, []) for key in LISTS[:4])
    own = [*variables, *integers, *(signature(head)[0] for head in fields.get("let", {}))]
    shared = {
        name: library.values.get(name, c.stated) for name, c in library.constants.items() if name not in own
    }
    local = fields.get("constants", {})
    local = {name: text if name in shared else library.values.get(name, text) for name, text in local.items()}
    texts = [*given, *show, *fields.get("steps", []), *fields.get("example", {})]
    texts += [use.partition("(")[2] for use in fields.get("uses", [])]
    mentioned = {*NAME.findall(" ".join(texts)), *fields.get("implicit", [])}
    let: list[tuple[str, str]] = []
    for head, text in reversed([*(shared | local).items(), *fields.get("let", {}).items()]):
        name, parameters = signature(head)
        if name in mentioned:
            if name in shared and name not in local:
                if captured := {token[0] for token in TOKEN.finditer(text)}.intersection(own):
                    raise ValueError(
                        f"the constant {name} uses {min(captured)}, which means something else here"
                    )
            let.insert(0, (head, text))
            mentioned |= set(NAME.findall(text)) - set(parameters)
    symbols = {
        name: len(signature(head)[1])
        for name, (head, _) in library.symbols.items()
        if name in mentioned and name not in own and name not in local
    }
    return Statement(fields["id"], variables, integers, symbols, let, given, show)


def _call(text: str) -> tuple[str, dict[str, str]]:
    """The name and the values in "name(x = ..., y = ...)"."""
    if not (match := re.fullmatch(r"\s*([\w.-]+)\s*(?:\((.*)\))?\s*", text, re.DOTALL)):
        raise ValueError(f"uses: expected a name, or name(x = value, ...), found {text!r:.60}")
    before, *words = re.split(rf"(?:^|,)\s*({NAME.pattern})\s*=", match[2] or "")
    if before.strip():
        raise ValueError(f"uses: write each value in {text!r:.60} as x = value")
    return match[1], {name: value.strip() for name, value in zip(words[::2], words[1::2])}


def _claim(fields: dict[str, Any], topic: str, library: Library) -> Claim:
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,99}", fields["id"], re.ASCII):
        raise ValueError(
            "an id has up to 100 letters, digits, '-', '_' and '.', and begins with a letter or digit"
        )
    if not fields.get("show") and not fields.get("cited"):
        raise ValueError("the key 'show' is missing")
    if fields.get("expect", "proved") not in ("proved", "refuted"):
        raise ValueError('expect: must be "proved" or "refuted"')
    calls = list(map(_call, fields.get("uses", [])))
    known = LAWS | {name: library.claims[name].statement for name, _ in calls if name in library.claims}
    known[fields["id"]] = _statement(fields, library)
    for name, _ in calls:
        if name not in known:
            _find(name, known | library.claims, "claim")
    implicit = [x for name, values in calls for x in known[name].names if x not in values]
    statement = known[fields["id"]] = _statement(fields | {"implicit": implicit}, library)
    uses = []
    for name, values in calls:
        with located(f"uses {name}"):
            check_keys(values, (), known[name].names)
            if name in library.claims and library.claims[name].expect_refuted:
                raise ValueError("that claim is meant to be false")
        uses.append(Use(known[name], {x: values.get(x, x) for x in known[name].names}))
    own = opened(statement, [] if fields.get("cited") else uses)
    steps, example = fields.get("steps", []), fields.get("example", {})
    if not fields.get("cited"):
        with located("uses"):
            lemmas(statement, own, uses)
    for step in steps:
        facts(step.removeprefix("split "), own.scope)
    for name, value in example.items():
        term(name, own.scope), term(value, own.scope)
    restated = False  # another reading of a lemma's formula follows that lemma to any value
    if library.values and fields.get("cited") and fields.get("reading") not in dict(calls):
        restated = statement != _statement(fields | {"implicit": implicit}, replace(library, values={}))
    return Claim(
        statement,
        topic,
        fields.get("says", ""),
        [use for use in uses if use.lemma not in LAWS.values()],
        [use for use in uses if use.lemma in LAWS.values()],
        steps,
        example,
        fields.get("constants", {}),
        fields.get("cited", ""),
        fields.get("definition", ""),
        fields.get("expect") == "refuted",
        library.built_in,
        restated,
    )


def _declare(document: dict[str, Any], library: Library) -> None:
    check_keys(document, (), ("title", "symbols", "setting", "constant", "claim"))
    for head, meaning in _table(document.get("symbols", {})).items():
        if (name := signature(head)[0]) in library.symbols:
            raise ValueError(f"the symbol {name!r} is declared twice")
        library.symbols[name] = head, _text(meaning)
    for name, setting in _table(document.get("setting", {})).items():
        with located(f"setting {name}"):
            library.settings[name] = _inherit(_fields(setting), library)
    for entry in _tables(document, "constant"):
        check_keys(entry, ("name", "stated", "better"), ("says",))
        constant = Constant(*(_text(entry.get(key, "")) for key in Constant._fields))
        if constant.name in library.constants or constant.better not in ("smaller", "larger"):
            raise ValueError(
                f'the constant {constant.name!r:.40} needs a new name, and better = "smaller" or "larger"'
            )
        library.constants[constant.name] = constant


def add_claim(library: Library, entry: Any, topic: str) -> Claim:
    fields = _fields(entry)
    check_keys(fields, ["id"], list(fields))
    reading = None if "show" in fields else fields.get("like")
    return restate(library, _inherit(fields, library) | {"reading": reading}, topic)


def restate(library: Library, fields: dict[str, Any], topic: str) -> Claim:
    """Add a claim that has been read before, under the library's values of constants."""
    claim = library.claims[fields["id"]] = _claim(fields, topic, library)
    library.written[claim.id] = fields
    return claim


def load(paths: Iterable[Path], values: Mapping[str, str] | None = None, built_in: bool = False) -> Library:
    library, ids = Library(values or {}, built_in=built_in), set[str]()
    for path in paths:
        document = read_document(path)
        with located(path):
            _declare(document, library)
            topic = _text(document.get("title", path.stem))
            for place, entry in enumerate(_tables(document, "claim"), 1):
                with located(f"claim {_table(entry).get('id', place)!s:.100}"):
                    name = add_claim(library, entry, topic).id.lower()  # ids name files, on any file system
                    if name in ids:
                        raise ValueError("an earlier claim has this id")
                    ids.add(name)
    return library


def refuse_if_too_large(statement: Statement) -> None:
    """No certificate could hold a statement whose enclosure or normal form is past the checker's limits."""
    own, algebra = instance(statement), Algebra()
    for fact in own.given + own.show:
        try:
            enclose(fact.term, {}, {})
            algebra.form(fact.term)
        except certificates.Malformed:
            raise
        except certificates.Rejected:
            continue  # a division by zero, which the prover reports


def users_claims(path: Path, values: Mapping[str, str] | None = None) -> Library:
    library = load([path], values)
    if not library.claims:
        raise ValueError(f"{path}: there is no [[claim]] in the file")
    for claim in library.claims.values():
        if claim.definition:
            raise ValueError(f"{path}: claim {claim.id}: a definition needs a built-in model; use 'cited'")
        with located(f"{path}: claim {claim.id}"):
            refuse_if_too_large(claim.statement)
    return library


def own_claims(values: Mapping[str, str] | None = None) -> Library:
    return load(sorted(OWN_CLAIMS.glob("*.toml")), values, built_in=True)

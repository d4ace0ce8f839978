"""Mutation testing of the checker: `python tests/mutants.py FOLDER [MODULE...]`, with the extra `mutants`.

mutmut changes `certificates/` in a copy in FOLDER, one place at a time, and runs `tests/checker` on each
change. A change that no test notices must have its reason in `checker/survivors.txt`.
"""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import libcst as cst
from mutmut.mutation import file_mutation, mutators

ROOT = Path(__file__).resolve().parents[1]
PYTEST = ["-p", "no:xdist", "-p", "no:cacheprovider", "--assert=plain", "--tb=no"]
SETTINGS = f"""
[tool.pytest.ini_options]
pythonpath = ["tests"]
[tool.mutmut]
source_paths = ["certificates"]
also_copy = ["exact", "docs"]
pytest_add_cli_args_test_selection = ["tests/checker"]
pytest_add_cli_args = {PYTEST}
disable_mutation_types = ["string.lower", "string.upper"]
timeout_multiplier = 4.0
timeout_constant = 2.0
track_dependencies = false
"""
LOOSER = {
    cst.Equal: [cst.LessThanEqual, cst.GreaterThanEqual],
    cst.LessThan: [cst.NotEqual],
    cst.GreaterThan: [cst.NotEqual],
}
OPPOSITE = {"all": "any", "any": "all", "min": "max", "max": "min"}


def weakened(node):
    """What mutmut does not try: leave out a check, or a part of a condition, or loosen a comparison."""
    match node:
        case cst.Expr(value=cst.Call()) | cst.Raise():
            yield cst.Pass()
        case cst.BooleanOperation() | cst.BinaryOperation(operator=cst.BitAnd() | cst.BitOr()):
            for side in node.left, node.right:
                yield side.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
        case cst.Comparison(comparisons=[first, *rest]) if rest:
            yield node.with_changes(left=first.comparator, comparisons=rest)
            yield node.with_changes(comparisons=node.comparisons[:-1])
        case cst.ComparisonTarget() if not isinstance(node.comparator, cst.SimpleString):
            yield from (node.with_changes(operator=other()) for other in LOOSER.get(type(node.operator), []))
        case cst.Call(func=cst.Name(value=name)) if name in OPPOSITE:
            yield node.with_changes(func=cst.Name(OPPOSITE[name]))
        case cst.Integer():
            yield cst.parse_expression(f"({node.evaluated_value - 1})")


class Unworded(ast.NodeTransformer):
    """Without the wording of messages, on which no verdict depends."""

    def visit_Call(self, node):
        name = ast.unparse(node.func)
        if name in ("require", "expect", "Rejected", "Malformed", "Undefined", "self.error", "self.expected"):
            node.args = node.args[: name in ("require", "expect")]
        return self.generic_visit(node)


def unworded(code):
    return ast.dump(Unworded().visit(ast.parse(code)))


def changes_logic(mutation):
    if not isinstance(function := mutation.contained_by_top_level_function, cst.FunctionDef):
        return False
    changed = function.deep_replace(mutation.original_node, mutation.mutated_node)
    return len({unworded(cst.Module([version]).code) for version in (function, changed)}) == 2


def create_mutations(*args, original=file_mutation.create_mutations):
    module, mutations, *rest = original(*args)
    return module, list(filter(changes_logic, mutations)), *rest


def shared(a, b):
    return next((i for i, (x, y) in enumerate(zip(a, b)) if x != y), min(len(a), len(b)))


def name(module, function, before, after):
    """A name that outlives edits elsewhere in the file."""
    old, new = (ast.unparse(ast.parse(code)).splitlines() for code in (before, after))
    line = next(i for i, pair in enumerate(zip([*old, ""], [*new, "."])) if pair[0] != pair[1])
    a, b = (re.findall(r"\w+\s*|[<>=!]=\s*|\S\s*", lines[line]) for lines in ([*old, ""], [*new, ""]))
    head = shared(a, b)
    tail = shared(a[head:][::-1], b[head:][::-1])
    was, now = ("".join(words[max(head - 3, 0) : len(words) - tail + 3]).strip() for words in (a, b))
    return f"{module}.{function}: {was[:70]}  ->  {now[:70]}"


def in_functions(modules):
    """mutmut's own run. Yields the name of each survivor, and None for each mutant that a test kills."""
    from mutmut.__main__ import cli

    file_mutation.create_mutations = create_mutations
    if not os.fork():  # mutmut imports the mutated package, so it gets a process of its own
        sys.setrecursionlimit(1500)  # it doubles each frame
        cli(["run", *(f"certificates.{module}.*" for module in modules)])
    if os.wait()[1]:
        sys.exit("mutmut failed")
    for module in modules:
        path = Path(f"mutants/certificates/{module}.py")
        lines, spans = path.read_text().splitlines(), json.loads(Path(f"{path}.spans").read_text())["spans"]
        for key, code in json.loads(Path(f"{path}.meta").read_text())["exit_code_by_key"].items():
            if code not in (0, 5, 33):  # the tests passed, or there are none
                yield None
                continue
            mutant = key.rpartition(".")[2]
            stem = mutant.rpartition("__mutmut_")[0]
            ranges = spans[f"{stem}__mutmut_orig"], spans[mutant]
            texts = (re.sub(r"__mutmut_\w+", "", "\n".join(lines[i - 1 : j])) for i, j in ranges)
            texts = ("if 1:\n" * ("\u01c1" in stem) + text for text in texts)
            yield name(module, re.split("x_|\u01c1", stem, maxsplit=2 * ("\u01c1" in stem) or 1)[-1], *texts)


def nodes(node):
    """Those that mutmut passes over: in tables, constants and properties."""
    if not isinstance(node, cst.Annotation | cst.ImportFrom) and getattr(node, "decorators", True) != ():
        yield node
    if isinstance(node, cst.FunctionDef):
        children = [node.body] if node.decorators else []
    else:
        children = [] if isinstance(node, cst.Annotation | cst.ImportFrom) else node.children
    for child in children:
        yield from nodes(child)


def in_tables(modules):
    """The same operators outside functions, with a new interpreter for each mutant."""
    skipped = "string.lower", "string.upper", "assignment", "argument.removal"
    operators = [(kind, make) for kind, label, make in mutators.mutation_operators if label not in skipped]
    pytest = ["timeout", "120", sys.executable, "-B", "-m", "pytest", "-xq", *PYTEST]
    for module in modules:
        files = sorted(Path("tests/checker").glob("*.py"), key=lambda file: -file.read_text().count(module))
        tree = cst.parse_module(source := (path := Path(f"certificates/{module}.py")).read_text())
        for node in nodes(tree):
            for new in (new for kind, make in operators if isinstance(node, kind) for new in make(node)):
                path.write_text(changed := tree.deep_replace(node, new).code)
                failed = any(
                    subprocess.run([*pytest, file], capture_output=True).returncode for file in files
                )
                yield None if failed else name(module, "", source, changed)
        path.write_text(source)


def main(folder, *modules):
    for part in "certificates", "exact", "tests", "docs":
        shutil.rmtree(Path(folder, part), ignore_errors=True)
        shutil.copytree(ROOT / part, Path(folder, part), ignore=shutil.ignore_patterns("__pycache__"))
    os.chdir(folder)
    shutil.rmtree("mutants", ignore_errors=True)
    modules = modules or sorted(path.stem for path in Path("certificates").glob("[a-z]*.py"))
    Path("pyproject.toml").write_text(f"{SETTINGS}only_mutate = {[f'certificates/{m}.py' for m in modules]}")
    for path in Path("certificates").glob("*.py"):  # a cache would hide a mutant behind an earlier answer
        path.write_text(re.sub(r"^ *@(lru_)?cache.*\n", "", path.read_text(), flags=re.MULTILINE))
    mutators.mutation_operators.append((cst.CSTNode, "weakened", weakened))
    reasons = {}
    for line in (ROOT / "tests/checker/survivors.txt").read_text().splitlines():
        if line.startswith("## "):
            reason = line[3:]
        elif line and not line.startswith("#"):
            reasons[line] = reason
    tally = Counter()
    for survivor in (found for run in (in_functions, in_tables) for found in run(modules)):
        tally[verdict := reasons.get(survivor, "unexplained") if survivor else "killed"] += 1
        if verdict == "unexplained":
            print("SURVIVED", survivor, flush=True)
    print(dict(tally))
    return bool(tally["unexplained"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""A definition is assumed by the proofs. Evaluating it on real instances shows up a wrong one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import Any

from certificates.points import Evaluation
from certificates.statements import instance
from certificates.terms import Term, number
from exact.prover.claims import Claim
from exact.suite import contract_models, game_models, society, walk
from exact.suite.claims import Finding

# Each instance gives the symbols' meanings, and the values to try for each variable.
Instance = tuple[Mapping[str, Callable[..., Any]], Mapping[str, Sequence[Any]]]
MODELS: dict[str, tuple[Callable[[], Iterable[Instance]], str]] = {
    "games": (game_models.games, "games with estimates"),
    "fragile-games": (game_models.fragile_games, "fragile games"),
    "hard-games": (game_models.hard_games, "hard games"),
    "walk": (walk.instances, "random walk"),
    "society": (society.instances, "societies"),
    "contracts": (contract_models.instances, "contract problems"),
}
POINTS = 600  # for each definition, shared among the instances


@cache
def _instances(model: str) -> list[Instance]:
    return list(MODELS[model][0]())


def _evaluation(meanings: Mapping[str, Callable[..., Any]], point: Mapping[str, Any]) -> Evaluation:
    def value_of(unknown: Term) -> Term:
        if unknown.op == "var":
            return number(point[unknown.value])
        args = (evaluation.value(arg).value for arg in unknown.args)
        return number(meanings[unknown.value](*(Fraction(int(x.p), int(x.q)) for x in args)))

    evaluation = Evaluation(value_of)
    return evaluation


def evaluate(claim: Claim) -> Finding:
    own, names, instances = instance(claim.statement), claim.statement.names, _instances(claim.definition)
    rng, count = Random(0), 0
    for place, (meanings, ranges) in enumerate(instances):
        points = list(product(*(ranges[name] for name in names)))
        for values in rng.sample(points, min(len(points), max(1, POINTS // len(instances)))):
            evaluation = _evaluation(meanings, point := dict(zip(names, values)))
            if all(map(evaluation.holds, own.given)):
                count += 1
                if not all(map(evaluation.holds, own.show)):
                    witness = {name: str(value) for name, value in point.items()}
                    return Finding("refuted", f"instance {place} of {claim.definition}", witness=witness)
    covered = f"a definition, at {count:,} points of {len(instances):,} {MODELS[claim.definition][1]}"
    return Finding("checked" if count else "undecided", covered)

"""Seeded problems of any size, as users would write them."""

import json
from fractions import Fraction
from math import isqrt
from random import Random
from typing import Any

Document = dict[str, Any]
KINDS = 8  # of outcomes of a contract


def matrix(rows: int, columns: int, digits: int, seed: int = 0) -> list[list[Fraction]]:
    """Decimals between -1 and 1."""
    rng, unit = Random(seed), 10**digits
    return [[Fraction(rng.randint(-unit, unit), unit) for _ in range(columns)] for _ in range(rows)]


def game(payoffs: int, digits: int = 3) -> Document:
    return {name: matrix(isqrt(payoffs), isqrt(payoffs), digits, seed) for seed, name in enumerate("AB")}


def dense_program(rows: int, columns: int, digits: int) -> Document:
    c, *A = matrix(rows + 1, columns, digits)
    return {"c": c, "A_ub": A, "b_ub": [1 + abs(row[0]) for row in A], "bounds": (-5, 5)}


def network_program(entries: int) -> Document:
    """A cheapest flow with losses, on a ring with chords. Each column has two entries that are not zero."""
    rng, nodes = Random(0), isqrt(entries // 3)
    A: list[list[Fraction | int]] = [[0] * (3 * nodes) for _ in range(nodes)]
    for arc in range(3 * nodes):
        step = 1 if arc < nodes else rng.randrange(1, nodes)
        A[arc % nodes][arc], A[(arc + step) % nodes][arc] = 1, Fraction(-rng.randint(90, 99), 100)
    supply = [100 * nodes if node % 10 == 0 else -rng.randint(1, 9) for node in range(nodes)]
    return {"c": [rng.randint(1, 99) for _ in A[0]], "A_ub": A, "b_ub": supply}


def monitoring(actions: int, outcomes: int, digits: int) -> Document:
    rng = Random(1)
    feedback = [[rng.choice("abc") for _ in range(outcomes)] for _ in range(actions)]
    return {"loss": matrix(actions, outcomes, digits), "feedback": feedback}


def contract(outcomes: int, actions: int, parameters: int, digits: int = 4) -> Document:
    """Outcomes fall into kinds that pay alike, and costs are nearly convex, so that many actions are played."""
    rng, m, axes, unit = Random(0), outcomes, range(parameters), 10**digits
    A = [
        [Fraction(50 * (j % KINDS >> k % 3 & 1) + rng.randint(0, 10), 60 * parameters) for k in axes]
        for j in range(m)
    ]
    distributions, costs = [], []
    for _ in range(actions):
        taste = [rng.randint(1, 9) ** 3 for _ in range(KINDS)]
        weights = [taste[j % KINDS] * rng.randint(1, 3) for j in range(m)]
        total = sum(weights)
        distributions.append([Fraction(w, total) for w in weights])
        effort = [sum(t for kind, t in enumerate(taste) if kind >> k & 1) / sum(taste) for k in range(3)]
        costs.append(Fraction(round(unit * (sum(e * e for e in effort) / 7 + rng.random() / 200)), unit))
    rewards = [Fraction(rng.randint(0, 20) + 25 * (j % KINDS).bit_count(), 100) for j in range(m)]
    terms = {"A": A, "b": [0] * m, "box": [[0, 1]] * parameters}
    return {"rewards": rewards, "costs": costs, "distributions": distributions} | terms


def society(dyads: int, rounds: int, payoffs: int = 9, types: int = 2) -> Document:
    means = {name: [list(map(abs, row)) for row in rows] for name, rows in game(payoffs).items()}
    return {"N": dyads, "T": rounds, "types": [means | {"mass": Fraction(1, types)}] * types}


def inequality(variables: int, degree: int, digits: int) -> Document:
    """A weighted sum of powers on the unit cube is at most the sum of the weights."""
    rng, names = Random(0), [f"x{k}" for k in range(variables)]
    weights = [rng.randint(1, 10**digits) for _ in names]
    terms = " + ".join(f"{w}*{x}^{degree}" for w, x in zip(weights, names))
    return {
        "variables": names,
        "given": [f"0 <= {x} <= 1" for x in names],
        "show": f"{terms} <= {sum(weights)}",
    }


def claims(count: int) -> str:
    claim = '[[claim]]\nid = "c{0}"\nvariables = ["x"]\ngiven = ["0 < x <= 1/{0}"]\nshow = "{1}"\n'
    shows = "log(1 + x) <= x", "exp(x) <= 1 + 2*x", "x^3 + x <= 2*sqrt(x)"
    return "".join(claim.format(k + 1, shows[k % 3]) for k in range(count))


def as_json(document: Document) -> str:
    return json.dumps(document, default=str)


def game_file(suffix: str, payoffs: int, digits: int = 3) -> str:
    A, B = (document := game(payoffs, digits)).values()
    cells = [(i, j, A[i][j], B[i][j]) for j in range(len(A)) for i in range(len(A))]
    if suffix == "nfg":
        numbers = " ".join(f"{a} {b}" for _, _, a, b in cells)
        return f'NFG 1 R "" {{ "1" "2" }} {{ {len(A)} {len(A)} }}\n{numbers}\n'
    if suffix == "csv":
        return "row,column,row_payoff,column_payoff\n" + "".join("{},{},{},{}\n".format(*c) for c in cells)
    return (
        as_json(document)
        if suffix == "json"
        else "".join(f"{k} = {as_json(v)}\n" for k, v in document.items())
    )

"""Show that payments stay in [0, 1]. A basis that bounds one payment bounds many, so few programs are solved."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpz_mat

from certificates.cones import Form, Weights
from certificates.contracts import Rules
from certificates.games import dot
from exact.lp.linprog import LinprogResult, linprog


def minimise(
    cost: Sequence[Fraction | int], forms: Sequence[Form], equal: Sequence[int] = ()
) -> LinprogResult:
    """Over a polyhedron whose last coordinate is the scale, set to 1. The cost omits that coordinate."""
    rows, sides = [[-x for x in form[:-1]] for form in forms], [form[-1] for form in forms]
    return linprog(cost, rows, sides, [rows[k] for k in equal], [sides[k] for k in equal], (None, None))


def _without_g(form: Form) -> list[int]:
    return [*form[:-2], form[-1]]


def bounded_payments(rules: Rules) -> list[Weights]:
    """Raises ValueError if the domain is empty or unbounded, or a payment leaves [0, 1]."""
    d, domain, targets = (
        rules.d,
        list(map(_without_g, rules.domain)),
        list(map(_without_g, rules.payment_forms())),
    )
    for j in range(2 * d):
        if (status := minimise([(-1) ** j * (k == j // 2) for k in range(d)], domain).status) != "optimal":
            raise ValueError(
                f"the range of contracts is {'empty' if status == 'infeasible' else 'unbounded'}"
            )
    payments: list[Weights] = [[] for _ in targets]
    waiting = list(range(len(targets)))
    while waiting:
        dual, basis = minimise(targets[waiting[0]][:-1], domain).dual or (), [0]
        for k in sorted(range(1, len(domain)), key=lambda k: not dual[k]):
            if fmpz_mat([domain[i] for i in [*basis, k]]).rank() > len(basis):
                basis.append(k)
        inverse, den = fmpz_mat([domain[k] for k in basis]).inv().numer_denom()  # type: ignore[attr-defined]
        columns, left = [list(map(int, column)) for column in inverse.transpose().tolist()], []
        for t in waiting:
            y = [dot(targets[t], column) for column in columns]
            if min(y[1:]) < 0:
                left.append(t)
            else:
                payments[t] = [(k, Fraction(weight, int(den))) for k, weight in zip(basis, y) if weight]
                if y[0] < 0:  # this basis may not be a vertex: ask the program for this very payment
                    if (minimise(targets[t][:-1], domain).fun or 0) + targets[t][-1] < 0:
                        side = "rises above 1" if t % 2 else "falls below 0"
                        raise ValueError(f"the payment for outcome {t // 2} {side} for some contract")
                    left.append(t)
        waiting = left
    return payments

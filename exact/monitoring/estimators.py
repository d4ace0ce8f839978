"""Estimators of a difference of losses from signals, or directions that show there is none."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from operator import sub

from flint import fmpz_mat

from certificates.games import dot
from certificates.monitoring import Pair, Rules, Sight, Signal
from certificates.numbers import Vector


class Estimators:
    def __init__(self, rules: Rules) -> None:
        self.rules, self._echelon = rules, cache(self._reduce)

    def pairwise(self, pair: Pair) -> Sight:
        """The estimator of least sup-norm from the pair's own signals.

        Take a node for each symbol of each action, and an edge for each outcome. With one action's sign
        flipped, an estimator is a potential. It exists if no cycle disagrees, and is least when centred.
        """
        rules, d = self.rules, self.rules.difference(pair)
        edges: dict[tuple[int, str], list[int]] = {}
        for side, action in enumerate(pair):
            for i, symbol in enumerate(rules.feedback[action]):
                edges.setdefault((side, symbol), []).append(i)
        values: tuple[dict[str, Fraction], ...] = {}, {}
        widest, dual = 0, None
        for root in edges:
            if root[1] in values[root[0]]:
                continue
            paths, height, queue = {root: [0] * rules.E}, {root: 0}, [root]
            for node in queue:
                side, sign = node[0], 1 if node[0] else -1
                for i in edges[node]:
                    other = 1 - side, rules.feedback[pair[1 - side]][i]
                    if height.get(other) != height[node] + sign * d[i]:
                        path = [*paths[node]]
                        path[i] += sign
                        if other in paths:
                            return Sight(None, Vector(list(map(sub, path, paths[other])), 1), None)
                        paths[other], height[other] = path, height[node] + sign * d[i]
                        queue.append(other)
            low, high = (extreme(queue, key=height.__getitem__) for extreme in (min, max))
            for side, symbol in queue:
                centred = 2 * height[side, symbol] - height[low] - height[high]
                values[side][symbol] = Fraction(-centred if side else centred, 2 * rules.unit)
            if height[high] - height[low] > widest:
                widest, dual = height[high] - height[low], Vector(list(map(sub, paths[high], paths[low])), 1)
        return Sight(list(map(Signal, pair, values)), None, dual)

    def _reduce(self, actions: tuple[int, ...]) -> tuple[list[tuple[tuple[int, str] | None, list[int]]], int]:
        """Row-reduce the signals beside an identity. Each row leads at a signal, or is a direction none sees."""
        feedback, E = self.rules.feedback, self.rules.E
        signals = [(c, symbol) for c in actions for symbol in dict.fromkeys(feedback[c])]
        rows = [
            [int(feedback[c][i] == s) for c, s in signals] + [int(i == j) for j in range(E)] for i in range(E)
        ]
        echelon, den, _ = fmpz_mat(rows).rref()
        leads = [(next((s for s, x in zip(signals, row) if x), None), row[-E:]) for row in echelon.tolist()]
        return [(lead, list(map(int, q))) for lead, q in leads], int(den)

    def among(self, pair: Pair, actions: Sequence[int]) -> Sight:
        (rows, den), d = self._echelon(tuple(actions)), self.rules.difference(pair)
        values: dict[int, dict[str, Fraction]] = {}
        for lead, q in rows:
            if weight := dot(q, d):
                if lead is None:
                    return Sight(None, Vector(q, 1), None)
                own = values.setdefault(lead[0], dict.fromkeys(self.rules.feedback[lead[0]], Fraction(0)))
                own[lead[1]] = Fraction(weight, den * self.rules.unit)
        return Sight([Signal(*item) for item in values.items()], None, None)

    def sight(self, pair: Pair, wider: Sequence[Sequence[int]]) -> Sight:
        """An estimator from the first set that has one, and a blind direction for the set before it."""
        found = self.pairwise(pair)
        for actions in wider:
            if found.estimator is None and len(actions) > 2:
                new = self.among(pair, actions)
                found = new._replace(blind=new.blind or found.blind)
        return found

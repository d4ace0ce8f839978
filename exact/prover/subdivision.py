"""Branch and bound: look for a subdivision on whose every part some fact fails."""

from collections.abc import Sequence

from flint import fmpq

from certificates.boxes import excludes, gradient, halves, outer_box
from certificates.intervals import LINE, Box, Interval, enclose, exactly
from certificates.terms import Fact, Term, variable
from exact.prover.state import State


def _size(x: fmpq) -> int:
    return int(x.p.bit_length() - x.q.bit_length())


def middle(side: Interval) -> fmpq:
    """A short number inside an interval; in the geometric middle, if its ends differ in scale."""
    (below, low), (above, high) = side
    if (below or low < 0) and (above or high > 0):
        return fmpq(0)
    if below or low < 0:
        return -middle(Interval((0, -high), (-below, -low)))
    if above:
        return fmpq(2) ** (_size(low) * 3 // 2 + 1) if low >= 1 else fmpq(1)
    if (low > 0 and high > 16 * low) or (low == 0 and high > 4):
        return fmpq(2) ** ((_size(low) * (low > 0) + _size(high)) // 2)
    if low == high:
        return low
    unit = fmpq(2) ** (_size(high - low) - 3)
    return unit * ((low + high) / 2 / unit).ceil()


def _spread(side: Interval) -> fmpq:
    (below, low), (above, high) = side
    return (
        1 / fmpq(1 + abs(_size(abs(low) + abs(high) + 1)))
        if below or above
        else (high - low) / (1 + abs(low) + abs(high))
    )


def _axis(box: Box, goal: Term, names: Sequence[Term], depth: int) -> Term | None:
    """The variable whose range spreads the goal's values most; every third time, just the widest."""
    sides = {x: box.get(x, LINE) for x in names}
    wide = [x for x, side in sides.items() if side.low != side.high]
    slopes = gradient(goal)
    if len(wide) > 1 and slopes and depth % 3 and not any(sides[x].low[0] or sides[x].high[0] for x in wide):
        known: dict[Term, Interval] = {}
        rates = {x: enclose(slopes[x], box, known) for x in wide if x in slopes}
        if rates and not any(low[0] or high[0] for low, high in rates.values()):
            width = {x: sides[x].high[1] - sides[x].low[1] for x in rates}
            return max(rates, key=lambda x: max(-rates[x].low[1], rates[x].high[1]) * width[x])
    return max(wide, key=lambda x: _spread(sides[x]), default=None)


def refute(state: State, budget: int) -> bool:
    """The contradiction must involve the newest premise."""
    if not state.premises or (newest := state.premises[-1]).term.symbolic:
        return False
    facts = [newest, *(fact for fact in state.about(newest.term) if fact != newest)]
    stating = [fact for fact in facts if any(x.op == "var" for x in outer_box([fact]))]
    tests = [fact for fact in facts if fact not in stating or fact is facts[0]]
    names = list(map(variable, sorted(frozenset().union(*(fact.term.free for fact in tests)))))
    words: list[str | Fact] = []
    boxes: list[tuple[Box, int]] = [(outer_box(facts), 0)]
    while boxes:
        state.tick()
        box, depth = boxes.pop()
        known: dict[Term, Interval] = {}
        failing = [fact for fact in facts if not fact.signs & enclose(fact.term, box, known).signs()]
        if failing or excludes(box, facts[0]):
            words.append((failing or facts)[0])
            continue
        centre = {x: exactly(middle(box.get(x, LINE))) for x in names}
        centre |= {x: exactly(fmpq(centre[x].low[1].floor())) for x in names if x.value in state.integers}
        satisfied = all(enclose(fact.term, centre, {}).signs() <= fact.signs for fact in facts)
        x = _axis(box, facts[0].term, names, depth)
        if satisfied or x is None or len(words) > budget or depth > 70 * len(names):
            return False
        at = middle(box.get(x, LINE))
        if at.height_bits() > 300:  # the search is running off to infinity, or into a tight point
            return False
        if x.value in state.integers and (0, at) == box.get(x, LINE).high:
            at -= 1
        words.append(f"{x.value}@{at}")
        boxes += [(half, depth + 1) for half in halves(box, x, at, x.value in state.integers)[::-1]]
    used = [fact for fact in facts if fact in words or outer_box([fact])]
    tree = " ".join(word if isinstance(word, str) else str(used.index(word)) for word in words)
    with state.move("boxes", tree, *used):
        state.absurd = all(map(state.holds, used))  # the search above was the rule itself
    return state.absurd

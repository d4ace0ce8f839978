"""The bargaining and relaxed programs, solved on the Pareto frontier of the feasible set.

Both have two payoff constraints, so a basis is an edge of the frontier, and a pivot is a step along it.
These kernels run on Python integers and compiled alike; each fills a point row of zeros.
"""

from exact.lp.pivoting import Ints


def frontier(A: Ints, B: Ints, order: Ints, hull: Ints) -> int:
    """Put the frontier's vertices in `hull`, from player 1's best to player 2's, and count them.

    `order` lists the joint actions by rising A.
    """
    h = 0
    for c in order[::-1]:
        if h and B[c] <= B[hull[h - 1]]:
            continue
        while h:
            b, a = hull[h - 1], hull[max(h - 2, 0)]
            if A[b] > A[c] and (h == 1 or (A[a] - A[c]) * (B[b] - B[a]) > (A[a] - A[b]) * (B[c] - B[a])):
                break
            h -= 1
        hull[h] = c
        h += 1
    return h


def mix(A: Ints, B: Ints, a: int, b: int, p: int, q: int, out: Ints) -> None:
    """Play the joint actions a and b with the odds p : q."""
    out[0] = p + q
    out[1] = p * A[a] + q * A[b]
    out[2] = p * B[a] + q * B[b]
    out[5 + a] += p
    out[5 + b] += q


def cross(A: Ints, B: Ints, hull: Ints, h: int, u: int, v: int, level: int, den: int, out: Ints) -> None:
    """The point of the frontier where v B - u A, which rises along it, comes nearest to level / den."""
    i = min(1, h - 1)
    while i < h - 1 and (v * B[hull[i]] - u * A[hull[i]]) * den < level:
        i += 1
    a, b = hull[max(i - 1, 0)], hull[i]
    below, above = level - (v * B[a] - u * A[a]) * den, (v * B[b] - u * A[b]) * den - level
    if below <= 0:
        mix(A, B, a, b, den, 0, out)
    elif above <= 0:
        mix(A, B, a, b, 0, den, out)
    else:
        mix(A, B, a, b, above, below, out)
    out[3], out[4] = (B[b] - B[a], A[a] - A[b]) if h > 1 else (1, 1)


def egalitarian(A: Ints, B: Ints, hull: Ints, h: int, first: Ints, second: Ints, out: Ints) -> None:
    """The point of the frontier whose advantages are nearest to equal, given both players' value rows.

    It settles both lexicographic stages: the frontier has no dominated point to tie with.
    """
    s1, s2, den = first[1] * second[0], second[1] * first[0], first[0] * second[0]
    cross(A, B, hull, h, 1, 1, s2 - s1, den, out)
    scale = out[0] // den
    out[-3], out[-2] = s1 * scale, s2 * scale
    out[-1] = min(out[1] - out[-3], out[2] - out[-2])


def bargaining_point(A: Ints, B: Ints, first: Ints, second: Ints) -> tuple[list[int], list[int]]:
    """For one game in Python integers: the frontier's vertices, and the egalitarian point row."""
    hull, row = [0] * len(A), [0] * (len(A) + 8)
    h = frontier(A, B, sorted(range(len(A)), key=A.__getitem__), hull)
    egalitarian(A, B, hull, h, first, second, row)
    return hull[:h], row


def floors(bargain: Ints, slack: int, slack_den: int) -> tuple[int, int, int]:
    """s + z - slack for each player, and their denominator."""
    least = bargain[-1] * slack_den - slack * bargain[0]
    return bargain[-3] * slack_den + least, bargain[-2] * slack_den + least, bargain[0] * slack_den


def utilitarian(A: Ints, B: Ints, hull: Ints, h: int, floor1: int, floor2: int, den: int, out: Ints) -> None:
    """The largest total payoff that gives each player its floor."""
    top = hull[0]
    for c in hull[:h]:
        if A[c] + B[c] > A[top] + B[top]:
            top = c
    if A[top] * den < floor1:
        cross(A, B, hull, h, 1, 0, -floor1, den, out)
    elif B[top] * den < floor2:
        cross(A, B, hull, h, 0, 1, floor2, den, out)
    else:
        mix(A, B, top, top, 1, 0, out)
        out[3] = out[4] = 1

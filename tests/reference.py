"""Random expressions, and their values by mpmath through Python's own parser."""

import re

import mpmath
from hypothesis import strategies as st

mpmath.mp.dps = 80

leaves = st.sampled_from(["x", "y", "x", "y", "1", "2", "3", "0.5"])
UNARY = [
    "exp({})",
    "log({})",
    "sqrt({})",
    "abs({})",
    "ceil({})",
    "(-{})",
    "({})^2",
    "({})^3",
    "({})^-2",
    "({})^(2/3)",
]
BINARY = ["({} + {})", "({} - {})", "({}*{})", "({}/{})", "min({}, {})", "max({}, {})"]
expressions = st.recursive(
    leaves,
    lambda inner: st.builds(str.format, st.sampled_from(UNARY + BINARY * 2), inner, inner),
    max_leaves=6,
)


class Real:
    """An mpmath number that refuses to turn complex or infinite."""

    def __init__(self, x):
        if not isinstance(x, mpmath.mpf) or not abs(x) < 1e100:
            raise ArithmeticError
        self.x = x

    def __neg__(self):
        return Real(-self.x)


for name in "add", "sub", "mul", "truediv", "pow":
    setattr(Real, f"__{name}__", lambda a, b, name=name: Real(getattr(a.x, f"__{name}__")(b.x)))

FUNCTIONS = {name: getattr(mpmath, name) for name in ("exp", "log", "sqrt")} | {
    "abs": abs,
    "min": min,
    "max": max,
}
FUNCTIONS["ceil"] = lambda x: mpmath.ceil(x - 1e-60)  # rounding must not lift an integer


def value(text, **point):
    """None where the expression is undefined, or enormous."""
    scope = {name: lambda *args, f=f: Real(f(*(a.x for a in args))) for name, f in FUNCTIONS.items()}
    scope |= {name: Real(mpmath.mpf(x.numerator) / x.denominator) for name, x in point.items()}
    scope["N"] = lambda digits: Real(mpmath.mpf(digits))
    try:
        return eval(re.sub(r"\d+\.?\d*", r"N('\g<0>')", text).replace("^", "**"), scope).x
    except ArithmeticError:
        return None

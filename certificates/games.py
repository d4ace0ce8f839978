from typing import Any, NamedTuple
class Bimatrix(NamedTuple):
    rows: int
    columns: int
    A: Any
    B: Any
    den: int

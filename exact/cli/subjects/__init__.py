"""The subjects of `exact simulate`. Each module has `run(document, options) -> Report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from exact.reports.regret_plot import Panel

# A file belongs to the first subject that has one of its keys.
KEYS = {
    "contracts": ("rewards", "learner", "instances", "needle", "sawtooth"),
    "society": ("types", "N"),
    "monitoring": ("loss", "feedback", "environment", "family", "F"),
}


class Options(NamedTuple):
    path: Path
    controllers: list[str]
    runs: int | None
    seed: int
    plot: bool
    jobs: int | None
    scheduler: str | None


class Report(NamedTuple):
    """The result as JSON and as text; and the plot's panels, if one was asked for."""

    record: dict[str, Any]
    lines: list[str]
    panels: list["Panel"]

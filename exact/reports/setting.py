"""The hardware and the versions behind a measured time."""

import platform
import re
from importlib.metadata import distributions
from pathlib import Path

from exact.reports.peers import NAMES, installed

PACKAGES = (
    "exact-games",
    "python-flint",
    "numpy",
    "numba",
    "cvxopt",
    "highspy",
    "passagemath-ppl",
    "pycddlib",
)


def setting(pinned: bool, seed: int) -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    versions = {package.name: package.version for package in distributions()}
    return (
        f"{model[1] if model else platform.processor()}, {platform.system()} {platform.machine()}, "
        f"{'pinned to one core' if pinned else 'not pinned'}; seed {seed}.\n"
        f"Python {platform.python_version()}, "
        + ", ".join(f"{name} {versions[name]}" for name in PACKAGES if name in versions)
        + f".\nAbsent peers: {', '.join(name for name in NAMES if not installed(name)) or 'none'}.\n"
    )

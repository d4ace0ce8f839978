"""The checker. It does no search and imports nothing from `exact`: start reading at kinds.py."""

from .kinds import check, describe, dumps, loads
from .verdict import Malformed, Rejected

__all__ = ["Malformed", "Rejected", "check", "describe", "dumps", "loads"]

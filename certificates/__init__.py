"""The checker. It does no search and imports nothing from `exact`: start reading at kinds.py."""

from .kinds import check, describe, loads
from .verdict import Malformed, Rejected
from .writing import dumps

__all__ = ["Malformed", "Rejected", "check", "describe", "dumps", "loads"]

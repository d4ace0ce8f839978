"""Controllers for a society of dyads."""

from exact.population.controller import Controller
from exact.population.schedule import Schedule, schedule

__all__ = ["Controller", "Schedule", "schedule"]

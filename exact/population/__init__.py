"""Controllers for a society of dyads."""

from exact.population.schedule import Schedule, schedule

__all__ = ["Schedule", "schedule"]

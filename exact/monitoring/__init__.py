"""Partial-monitoring games: a certified classifier, and a learner."""

from exact.monitoring.classifier import Classification, classify
from exact.monitoring.game import lower_bound_game

__all__ = ["Classification", "classify", "lower_bound_game"]

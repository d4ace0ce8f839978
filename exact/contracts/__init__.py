"""Affine contracts: exact partitions, best contracts, and learners."""

from exact.contracts.solver import Solution, best_contract
from exact.contracts.variation import variation_budget

__all__ = ["Solution", "best_contract", "variation_budget"]

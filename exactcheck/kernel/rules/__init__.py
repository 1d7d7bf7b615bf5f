"""The primitive rules. Each gives a theorem, and its docstring says why that is true."""

from . import analysis, arithmetic, binders, laws, lemmas, logic, majorants, measures, tails
from .theorem import RULES

__all__ = ["RULES", "analysis", "arithmetic", "binders", "laws", "lemmas", "logic", "majorants", "measures", "tails"]

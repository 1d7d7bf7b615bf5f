"""The primitive rules. Each gives a theorem, and its docstring says why that is true."""

# ruff: noqa: F401
from . import analysis, arithmetic, binders, laws, lemmas, logic, majorants, measures, tails
from .theorem import RULES

"""Gauss-Hermite rules as users see them: to so many digits, in either convention, as a claim, or under audit."""

from .audit import Audit, Mistake, audit
from .claim import certified_table, table_claim
from .rule import CONVENTIONS, Rule, gauss_hermite

__all__ = ["CONVENTIONS", "Audit", "Mistake", "Rule", "audit", "certified_table", "gauss_hermite", "table_claim"]

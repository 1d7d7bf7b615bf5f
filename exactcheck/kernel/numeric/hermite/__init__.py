"""The m-point Gauss-Hermite rule for N(0,1). Its nodes are the roots x of He_m, and its weights are m!/He_m'(x)²."""

# ruff: noqa: F401
from .exact import exact_node, exact_weight, moment, polynomial
from .roots import rule

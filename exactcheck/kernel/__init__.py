"""The trusted kernel. It imports nothing from the rest of the package.

text → `language` → `terms` → `goals`, which `driver` closes by `rules` → `verdict`
"""

from . import limits
from .certificate import Certificate, Json
from .distributions import correlations, densities, mixtures, moments
from .errors import ExactcheckError, InputError, LimitExceeded, Rejected
from .evaluation.calculus import NotSmooth, differentiate, real_twin
from .goals.statement import Claim, Point, Statement
from .language import read_term
from .language.elaborate import Elaborator
from .language.names import Definition, Scope, define
from .language.syntax import text_of
from .language.values import Value
from .numeric.intervals import POSITIVE, REALS, TOP, End, Interval
from .numeric.numbers import arb, fmpq, fmpz, precision, size
from .numeric.primitives import PRIMITIVES
from .terms import domains
from .terms.binders import at, bind, body_at, length, make, over_indices, rebuild, rewrite, substitute, vector
from .terms.domains import INFINITY, MINUS_INFINITY, entries_of, integers, reals, unclipped
from .terms.formulas import choose, compare, conjoin, conjuncts, disjoin, implies, negate
from .terms.graph import (
    BINDERS,
    COMPARISONS,
    FALSE,
    HALF,
    MINUS_ONE,
    ONE,
    PI,
    TRUE,
    ZERO,
    E,
    Sort,
    Term,
    add,
    call,
    flattened,
    floor,
    fresh,
    in_order,
    mul,
    number,
    placeholder,
    subterms,
    variable,
)
from .terms.members import NotListable, member, members
from .terms.polynomials import Exponent, Monomial, Polynomial, atom, combination, to_term
from .valuation import value
from .verdict import INDEX, certify, verify

__all__ = [
    "BINDERS",
    "COMPARISONS",
    "Certificate",
    "Claim",
    "Definition",
    "E",
    "Elaborator",
    "End",
    "ExactcheckError",
    "Exponent",
    "FALSE",
    "HALF",
    "INDEX",
    "INFINITY",
    "InputError",
    "Interval",
    "Json",
    "LimitExceeded",
    "MINUS_INFINITY",
    "MINUS_ONE",
    "Monomial",
    "NotListable",
    "NotSmooth",
    "ONE",
    "PI",
    "POSITIVE",
    "PRIMITIVES",
    "Point",
    "Polynomial",
    "REALS",
    "Rejected",
    "Scope",
    "Sort",
    "Statement",
    "TOP",
    "TRUE",
    "Term",
    "Value",
    "ZERO",
    "add",
    "arb",
    "at",
    "atom",
    "bind",
    "body_at",
    "call",
    "certify",
    "choose",
    "combination",
    "compare",
    "conjoin",
    "conjuncts",
    "correlations",
    "define",
    "densities",
    "differentiate",
    "disjoin",
    "domains",
    "entries_of",
    "flattened",
    "floor",
    "fmpq",
    "fmpz",
    "fresh",
    "implies",
    "in_order",
    "integers",
    "length",
    "limits",
    "make",
    "member",
    "members",
    "mixtures",
    "moments",
    "mul",
    "negate",
    "number",
    "over_indices",
    "placeholder",
    "precision",
    "read_term",
    "real_twin",
    "reals",
    "rebuild",
    "rewrite",
    "size",
    "substitute",
    "subterms",
    "text_of",
    "to_term",
    "unclipped",
    "value",
    "variable",
    "vector",
    "verify",
]

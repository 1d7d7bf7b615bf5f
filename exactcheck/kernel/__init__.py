"""The trusted kernel. It imports nothing from the rest of the package.

text → `language` → `terms` → `goals`, which `driver` closes by `rules` → `verdict`
"""

from .certificate import Certificate
from .errors import ExactcheckError, InputError, LimitExceeded, Rejected
from .goals.statement import Claim
from .valuation import value
from .verdict import certify, verify

__all__ = [
    "Certificate",
    "Claim",
    "ExactcheckError",
    "InputError",
    "LimitExceeded",
    "Rejected",
    "certify",
    "value",
    "verify",
]

"""LaTeX to text in the claim language. Nothing here is trusted: a certificate holds the claim that was read.

Where two readings are plausible it asks, and never guesses.
"""

from .formulas.claims import read_formula
from .formulas.declarations import Declarations, read_declarations
from .formulas.scope import Conventions
from .paper.source import macros_of
from .tex.tokens import Unread

__all__ = ["Conventions", "Declarations", "Unread", "macros_of", "read_declarations", "read_formula"]

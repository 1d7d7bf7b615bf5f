"""Certificates as Coq files, for a second opinion. A reader need trust only what `statement/` writes, and Coq."""

from .compiler import Answer, check
from .document import Export, export
from .sets import Exported, export_all, is_set
from .statement.code import Declined

__all__ = ["Answer", "Declined", "Export", "Exported", "check", "export", "export_all", "is_set"]

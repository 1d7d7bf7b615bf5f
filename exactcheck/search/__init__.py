"""Untrusted search: it finds evidence, and the kernel decides."""

from .claims import Unknown, decide
from .core.context import Hints

__all__ = ["Hints", "Unknown", "decide"]

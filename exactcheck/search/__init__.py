"""Untrusted search: it finds evidence, and the kernel decides."""

from .claims import decide
from .core.context import Hints
from .unknown import Unknown

__all__ = ["Hints", "Unknown", "decide"]

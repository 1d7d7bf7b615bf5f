"""Untrusted search: it finds evidence, and the kernel decides."""

from .claims import decide
from .core.context import Hints
from .tactics.outline.lines import all_lines, read_outline
from .unknown import Unknown

__all__ = ["Hints", "Unknown", "all_lines", "decide", "read_outline"]

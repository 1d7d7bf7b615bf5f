"""Forged evidence. What says something false must be rejected, and nothing may crash the kernel."""

"""Limits and series, as theorems about a goal's terms."""

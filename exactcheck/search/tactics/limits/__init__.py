"""Limits and series: each gives way to its value, or to a variable with bounds."""

"""Integrals over intervals, and expectations of one draw from a continuous law.

`closed.by_closed_forms` takes them out of a goal, and `calculation.closed_form` only guesses what a term comes to.
"""

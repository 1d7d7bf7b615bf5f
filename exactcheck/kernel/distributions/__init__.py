"""Distributions on the real line, and their functions as ordinary terms.

A term of sort DISTRIBUTION stays only as the measure of an integral: each function of it is lowered at once, by the
closed forms here. `language.distributions` gives them their names.
"""

"""The values of terms. What this layer says of a term holds at every point that meets the bounds it was given.

It uses no identity of any function, and works at the one precision that it is given.
"""

"""The values of terms. What this layer says of a term holds at every point that meets the bounds it was given.

It uses no identity of any function. That a closed term is exactly 0 it takes only from its caller's `ties`.
"""

"""Hermite polynomials and Gauss-Hermite rules of a symbolic size, by the lemmas of the library."""

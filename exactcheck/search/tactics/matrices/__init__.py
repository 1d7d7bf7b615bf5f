"""Vectors and matrices at every size: lemmas about norms, products and determinants, and then a scalar problem."""

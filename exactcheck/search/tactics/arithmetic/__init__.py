"""Polynomial arithmetic over opaque atoms: DPLL(T) with an exact simplex, and Positivstellensatz certificates."""

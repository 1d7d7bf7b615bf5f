"""Proof scripts for Coq. Nothing here is trusted, by us or by Coq: a fault gives a file that does not compile."""
